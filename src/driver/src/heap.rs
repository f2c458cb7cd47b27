//! The executables' memory, in huge pages where the kernel has them. With small pages, a quarter of the time of checking
//! C goes to page faults.

#![allow(unsafe_code, reason = "an allocator deals in raw memory")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::hint::black_box;
use std::ptr::null_mut;

const HUGE_PAGE: usize = 2 << 20;
/// Address space alone. Past it, the C library's heap goes on in small pages.
const HEAP: usize = 128 << 20;
/// A table this large is mapped on its own. It then grows without a copy, and its spare room takes no memory.
const MAPPED: usize = 768 << 10;
/// From here on, to round a table up to whole huge pages wastes little.
const HUGE: usize = 2 * HUGE_PAGE;

const DEFAULT_MMAP_MAX: i32 = 65536;

/// Makes the C library's heap go on in huge pages. Call it before any thread starts.
pub fn prepare() {
    // SAFETY: the advice is for part of a block that we own, and changes no contents.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        libc::mallopt(libc::M_MMAP_MAX, 0);
        let room = black_box(libc::malloc(HEAP));
        libc::mallopt(libc::M_MMAP_MAX, DEFAULT_MMAP_MAX);
        let gap = room.addr().next_multiple_of(HUGE_PAGE) - room.addr();
        if !room.is_null() {
            libc::madvise(room.add(gap), HEAP - HUGE_PAGE, libc::MADV_HUGEPAGE);
            // What lies before the first huge page stays allocated, and untouched.
            black_box(libc::realloc(room, gap));
        }
    }
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn is_mapped(size: usize, layout: Layout) -> bool {
    size >= MAPPED && layout.align() <= align_of::<libc::max_align_t>()
}

/// The kernel aligns a mapping of whole huge pages.
fn mapped_size(size: usize) -> usize {
    if size < HUGE { size } else { size.next_multiple_of(HUGE_PAGE) }
}

/// `mapping` is the result of mapping a block of `size` bytes.
unsafe fn advised(mapping: *mut c_void, size: usize) -> *mut u8 {
    if mapping == libc::MAP_FAILED {
        return null_mut();
    } else if size >= HUGE {
        // SAFETY: the advice changes no contents.
        unsafe { libc::madvise(mapping, mapped_size(size), libc::MADV_HUGEPAGE) };
    }
    mapping.cast()
}

// SAFETY: a block's layout tells whether it is a mapping of ours, and of what length, or a block of `System`.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe {
            if is_mapped(layout.size(), layout) { self.alloc_zeroed(layout) } else { System.alloc(layout) }
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        match layout.size() {
            size if is_mapped(size, layout) => unsafe {
                advised(libc::mmap(null_mut(), mapped_size(size), access, kind, -1, 0), size)
            },
            _ => unsafe { System.alloc_zeroed(layout) },
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match layout.size() {
            size if is_mapped(size, layout) => _ = unsafe { libc::munmap(block.cast(), mapped_size(size)) },
            _ => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            match (is_mapped(layout.size(), layout), is_mapped(size, layout)) {
                (false, false) => System.realloc(block, layout, size),
                (true, true) => {
                    let (old, new) = (mapped_size(layout.size()), mapped_size(size));
                    advised(libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE), size)
                }
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_table_keeps_its_contents_as_it_grows_and_shrinks() {
        let mut table = Vec::new();
        (0..3_000_000u32).for_each(|number| table.push(number));
        for length in [3_000_000, 1_500_000, 200_000, 10] {
            table.truncate(length);
            table.shrink_to_fit();
            assert!(table.iter().copied().eq(0..length as u32));
        }
        assert!(vec![0u8; super::HUGE].iter().all(|&byte| byte == 0));
    }
}
