//! Output that cannot be written, and files that are whole or absent.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::run::{Ran, command, finish, run};

/// A puzzle, which an output may replace.
const OLD: &str = "B-\n--\n#d\n";

fn generate_to(path: &Path) -> Ran {
    finish(command("generate robot --size 9 --output").arg(path), "")
}

fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_closed_pipe_is_silent_and_keeps_the_status_so_far() {
    for (arguments, input, code) in [
        ("solve tiles", "867254301\n867254301\n", 0),
        ("solve tiles --json", "213456780\n", 1),
        ("solve tiles --cost-only", "867254301\n", 0),
        ("explore tiles --dot", "1 2\n3 0\n", 0),
        ("generate snake --size 900", "", 0),
        ("completions bash", "", 0),
        ("--help", "", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = command(arguments).stdout(writer).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.code, ran.err.as_str()), (code, ""), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_before_the_search() {
    let full = || fs::File::create("/dev/full").unwrap();
    // The search would never end.
    for arguments in ["solve tiles -s iddfs", "list", "--help"] {
        finish(command(arguments).stdout(full()), crate::run::HOPELESS).assert_refused("No space left");
    }
    generate_to("/dev/full".as_ref()).assert_refused("cannot write to /dev/full: No space left");
    assert_eq!(finish(command("solve tiles").stderr(full()), "213456780").code, 1);
}

#[test]
fn an_output_file_replaces_the_old_one_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("floor.txt");
    fs::write(&path, OLD).unwrap();
    assert_eq!(generate_to(&path).code, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), run("generate robot --size 9").out);
    assert_eq!(names_in(folder.path()), ["floor.txt"]);
}

#[test]
fn a_path_that_cannot_be_written_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for path in
        [folder.path().join("missing/floor.txt"), folder.path().join("missing/"), folder.path().to_owned()]
    {
        generate_to(&path).assert_refused(&format!("cannot write to {}", path.display()));
    }
    assert!(names_in(folder.path()).is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_halfway_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("floor.txt");
    fs::write(&path, OLD).unwrap();
    let mut generate = crate::run::under_ulimit("-f 8", "generate robot --size 500 --output");
    finish(generate.arg(&path), "").assert_refused("File too large");
    assert_eq!(fs::read_to_string(&path).unwrap(), OLD);
    assert_eq!(names_in(folder.path()), ["floor.txt"]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_its_file_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, OLD).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    assert_eq!(generate_to(&link).code, 0);
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap() != OLD);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

/// Runs `script` in a new folder that has `files`, with the program as `$0`. Returns what the first file then holds.
#[cfg(unix)]
fn after_script(files: &[(&str, &str)], script: &str) -> (Ran, String) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script, env!("CARGO_BIN_EXE_statewalk")]).current_dir(&folder).output();
    (output.unwrap().into(), fs::read_to_string(folder.path().join(files[0].0)).unwrap())
}

#[cfg(unix)]
#[test]
fn an_output_replaces_neither_an_input_nor_a_file_of_another_kind() {
    let (board, page) = ("000\n000\n", "<html>\n<pre>000\n000</pre>\n</html>");
    for (text, script, words) in [
        (board, "$0 solve snake --svg level*", "not an SVG picture"),
        (board, "$0 compare snake --html level*", "not an HTML page"),
        (page, "$0 solve snake --svg level*", "not an SVG picture"),
        ("Dear diary", "$0 generate snake --size 3 -o level1", "not a puzzle"),
        (page, "$0 compare snake --html level1 < level1", "also an input"),
        (page, "ln level1 other && $0 compare snake --html level1 other", "also an input"),
        ("0 map 2 1 0 0 1 0 1", "echo .. | $0 compare grid --scenario level1 --html level1", "also an input"),
    ] {
        let (ran, kept) = after_script(&[("level1", text), ("level2", board)], script);
        ran.assert_refused(words);
        assert_eq!(kept, text);
    }
}

#[cfg(unix)]
#[test]
fn our_own_outputs_are_written_again() {
    for (command, mark) in [("solve snake in -s $s --svg", "dfs"), ("compare snake in -s $s --html", "dfs")] {
        let script = format!("for s in bfs dfs; do $0 {command} out || exit; done");
        let (ran, written) = after_script(&[("out", ""), ("in", "000\n000\n")], &script);
        assert!(ran.code == 0 && written.contains(mark), "{ran:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_the_shell_has_opened_is_added_to() {
    let board = run("generate tiles --size 2").out;
    for script in [
        "$0 generate tiles --size 2 -o /dev/stdout >> log; echo end >> log",
        "$0 generate tiles --size 2 -o /dev/fd/3 3>> log; echo end >> log",
        "{ echo old; $0 generate tiles --size 2 -o /dev/stdout; echo end; } > log",
    ] {
        assert_eq!(after_script(&[("log", "old\n")], script).1, format!("old\n{board}end\n"), "{script}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_written_through_any_link_and_in_a_folder_that_takes_no_new_one() {
    for size in [1, 9] {
        let generate = format!("generate robot --size {size}");
        for script in [
            "rm file; ln -s file link; @ -o link; test -L link",
            "ln file other; @ -o other",
            "chmod a-w .; @ -o file; chmod u+w .",
        ] {
            let (ran, written) =
                after_script(&[("file", OLD)], &script.replace('@', &format!("$0 {generate}")));
            assert_eq!((ran.code, written), (0, run(&generate).out), "{script}: {}", ran.err);
        }
    }
}
