//! The transposition table's memory. It uses `unsafe` for huge pages and prefetching, whose gains
//! docs/performance.md gives.
#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::AtomicU64;

pub type Bucket = [AtomicU64; 4];

/// Zeroed buckets, which take real memory only as they are used.
///
/// The map is a raw one, which unlike `MmapMut` never lends its bytes as a slice. Its pointer comes
/// straight from the system, with permission to read and write, and only the two methods below use it.
#[cfg(not(target_family = "wasm"))]
pub struct Buckets(memmap2::MmapRaw);

#[cfg(not(target_family = "wasm"))]
impl Buckets {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Self::with_small_pages(bytes).inspect(Self::use_huge_pages)
    }

    /// For a table that may stay tiny, since clearing one huge page takes longer than a short search.
    pub fn with_small_pages(bytes: usize) -> io::Result<Self> {
        Ok(Self(memmap2::MmapMut::map_anon(bytes)?.into()))
    }

    pub fn use_huge_pages(&self) {
        // Only advice: the table works without.
        #[cfg(target_os = "linux")]
        let _ = self.0.advise(memmap2::Advice::HugePage);
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Bucket] {
        // SAFETY: the pointer is page-aligned, and valid for reads and writes of `len` bytes until `self` is
        // dropped. The bytes are initialised, and any bits are a valid atomic. Atomics may be written through
        // a shared slice by any thread, and the only other access is `zero`, which the borrow shuts out.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<Bucket>()) }
    }

    pub fn zero(&mut self) {
        // SAFETY: the pointer is valid for writes of `len` bytes, and while `self` is borrowed mutably no
        // slice from `as_slice` is alive.
        unsafe { self.0.as_mut_ptr().write_bytes(0, self.0.len()) }
    }
}

/// WebAssembly has no maps.
#[cfg(target_family = "wasm")]
pub struct Buckets(Box<[Bucket]>);

#[cfg(target_family = "wasm")]
impl Buckets {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self((0..bytes / size_of::<Bucket>()).map(|_| Bucket::default()).collect()))
    }

    pub fn with_small_pages(bytes: usize) -> io::Result<Self> {
        Self::new(bytes)
    }

    pub fn use_huge_pages(&self) {}

    #[inline(always)]
    pub fn as_slice(&self) -> &[Bucket] {
        &self.0
    }

    pub fn zero(&mut self) {
        self.0.fill_with(Bucket::default);
    }
}

#[inline(always)]
pub fn prefetch(_bucket: &Bucket) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch neither reads nor writes as far as a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_bucket.as_ptr().cast());
    }
}
