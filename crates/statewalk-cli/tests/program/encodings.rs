//! Files as editors save them.

use crate::run::{Ran, command, finish};

fn solve(bytes: impl IntoIterator<Item = u8>) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, Vec::from_iter(bytes)).unwrap();
    finish(command("solve snake --cost-only").arg(file.path()), "")
}

#[test]
fn utf_8_and_marked_utf_16_are_read_and_other_wide_text_is_refused() {
    let text = "Grille d'été\r\n000\r\n000\r\n000\r\n";
    let marked = format!("\u{FEFF}{text}");
    solve(marked.bytes()).assert_prints(0, "3");
    solve(marked.encode_utf16().flat_map(u16::to_le_bytes)).assert_prints(0, "3");
    solve(marked.encode_utf16().flat_map(u16::to_be_bytes)).assert_prints(0, "3");
    solve(text.chars().map(|latin| latin as u8)).assert_prints(0, "3");
    solve(text.encode_utf16().flat_map(u16::to_le_bytes)).assert_refused("UTF-8");
    solve(marked.chars().map(u32::from).flat_map(u32::to_le_bytes)).assert_refused("UTF-8");
}
