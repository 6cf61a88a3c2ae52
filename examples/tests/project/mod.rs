//! A crate outside the workspace, which sees only what ours make public.

use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) struct Project(pub(crate) PathBuf);

/// Only the code that searches is optimised, since the rest would take longer to compile than it saves.
const PROFILE: &str = r#"
[profile.dev]
opt-level = 1
debug = false
[profile.dev.package]
"*".opt-level = 0
statewalk.opt-level = 1
"#;

impl Project {
    /// The crate called `name`, which depends on these `crates` of ours.
    pub(crate) fn new(name: &str, crates: &[&str]) -> Self {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let dependency = |name: &&str| format!("{name}.path = {:?}\n", workspace.join("crates").join(name));
        let manifest = format!(
            "[package]\nname = {name:?}\nedition = \"2024\"\n[workspace]\n{PROFILE}[dependencies]\n{}",
            crates.iter().map(dependency).collect::<String>()
        );
        std::fs::create_dir_all(folder.join("src")).unwrap();
        std::fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        // The versions that are downloaded already.
        std::fs::copy(workspace.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        Self(folder)
    }

    /// Makes `main` its source, and gives cargo's `command` for it.
    pub(crate) fn cargo(&self, command: &str, main: &str) -> Command {
        std::fs::write(self.0.join("src/main.rs"), main).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([command, "--quiet", "--offline", "--color=never"]).current_dir(&self.0);
        cargo.env("CARGO_TARGET_DIR", self.0.with_file_name("newcomer-target"));
        cargo
    }

    pub(crate) fn succeed(&self, command: &str, main: &str) -> String {
        let output = self.cargo(command, main).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{printed}{}", String::from_utf8_lossy(&output.stderr));
        printed
    }
}
