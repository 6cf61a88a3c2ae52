//! Hints to the machine, and all of the library's `unsafe`. None can change a result.
#![allow(unsafe_code)]

/// Starts loading `items[index]` into the cache, so that several misses can overlap. Any index is safe.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch never faults or changes what a program can observe.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: `prfm` never faults, and changes nothing that a program can observe.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

/// Asks Linux to back a large table with huge pages, which saves page faults and address translations.
pub(crate) fn prefer_huge_pages(block: *const u8, bytes: usize) {
    #[cfg(target_os = "linux")]
    if bytes >= 4 << 20 {
        // With the allocator's few bytes at its end: advice on a part would split the mapping, and the allocator could
        // then no longer grow it in place.
        advise(block, bytes + 16, libc::MADV_HUGEPAGE);
    }
    let _ = (block, bytes);
}

/// Asks Linux for the pages of a block that is about to be written. One call costs far less than a fault for each page.
pub(crate) fn prefault(block: *const u8, bytes: usize) {
    #[cfg(target_os = "linux")]
    if bytes > 0 {
        advise(block, bytes, libc::MADV_POPULATE_WRITE);
    }
    let _ = (block, bytes);
}

/// Gives one of those two kinds of `advice` on the whole pages around a block.
#[cfg(target_os = "linux")]
fn advise(block: *const u8, bytes: usize, advice: libc::c_int) {
    const PAGE: usize = 4096;
    let offset = block.addr() % PAGE;
    let first_page = block.cast::<libc::c_void>().cast_mut().wrapping_byte_sub(offset);
    // SAFETY: neither kind changes the contents or the protection of any memory. A refusal is harmless, so the
    // result is ignored.
    unsafe { libc::madvise(first_page, (offset + bytes).next_multiple_of(PAGE), advice) };
}
