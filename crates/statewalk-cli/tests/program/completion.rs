//! The script for bash, as the shell calls it.

use std::process::Command;

use crate::run::run;

/// What is offered for the last word of `line`, in the samples' folder.
fn offered(line: &str) -> String {
    let call =
        r#"COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _statewalk; printf '%s\n' "${COMPREPLY[@]}" | sort"#;
    let mut bash = Command::new("bash");
    bash.args(["-c", &(run("completions bash").out + call), "bash", "statewalk"]).args(line.split(' '));
    let output = bash.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/samples")).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().replace('\n', " ")
}

#[test]
fn bash_completes_commands_names_and_files_and_no_hidden_flag() {
    for (line, words) in [
        ("so", "solve"),
        ("solve s", "snake"),
        ("solve snake snake.", "snake.txt"),
        ("solve --json tiles tiles-", "tiles-batch.txt"),
        ("solve grid --scenario grid.map.", "grid.map.scen"),
        ("solve robot -s dirt-", "dirt-to-dirt"),
        ("solve tiles --goal = blank-l", "blank-last"),
        ("compare snake --strategies bfs,zero", "bfs,zero-one-bfs"),
        ("solve snake --no-", "--no-cache --no-reopen"),
        ("solve snake --time-limit ", ""),
        ("completions z", "zsh"),
    ] {
        assert_eq!(offered(line), words, "{line}");
    }
}
