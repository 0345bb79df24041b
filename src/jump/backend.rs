//! Which instructions the generator runs on.

use core::fmt;
use core::str::FromStr;

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use fearless_simd::x86::{Avx2, Avx512};
use fearless_simd::{Level, Simd};

use crate::text::{Joined, ParseError, Scanner};

/// The instructions that the move generator runs on. All back ends give the same moves in the same order.
///
/// Rules take the fastest that the CPU has when they are built, with no compiler flag needed. Without the `std` feature
/// the CPU cannot be asked, and only what the target enables at compile time is available.
///
/// ```
/// use jumprace::{Backend, Halma};
///
/// let game = Halma::default();
/// assert_eq!(game.backend(), Backend::fastest());
/// let portable = game.with_backend(Backend::Portable)?;
/// assert_eq!(portable, game);
/// # Ok::<(), jumprace::BackendError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// What every CPU of the target has: SSE2, NEON, WebAssembly's `simd128` if enabled, or plain integers.
    Portable,
    /// x86 with AVX2 and BMI2.
    Avx2,
    /// x86 with the AVX-512 of Ice Lake, Zen 4 and later.
    Avx512,
}

impl Backend {
    /// Every back end, whether this CPU has it or not, the slowest first.
    pub const ALL: &[Self] = &[Self::Portable, Self::Avx2, Self::Avx512];

    /// The fastest that this CPU has.
    pub fn fastest() -> Self {
        Processor::fastest().backend()
    }

    /// Whether this CPU has it.
    pub fn is_available(self) -> bool {
        Processor::new(self).is_ok()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_all(text, |scanner| {
            let start = scanner.clone();
            let word = scanner.take_while(|next| next != ' ');
            let found = Self::ALL.iter().find(|backend| backend.name().eq_ignore_ascii_case(word));
            found.copied().ok_or_else(|| start.expected(format_args!("a back end ({})", Joined(Self::ALL, ", "))))
        })
    }
}

/// A back end that this CPU lacks was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the back end {0} is not available on this CPU, whose fastest is {fastest}", fastest = Backend::fastest())]
pub struct BackendError(Backend);

impl BackendError {
    /// The back end that was asked for.
    pub fn backend(&self) -> Backend {
        self.0
    }
}

/// Work that is written once for every instruction set. `run` must be `#[inline(always)]`, as must all that it calls.
pub(crate) trait Kernel {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// A back end, with the proof that this CPU has it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Processor {
    Portable,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(Avx2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(Avx512),
}

impl Processor {
    pub fn new(backend: Backend) -> Result<Self, BackendError> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let level = Level::try_detect().unwrap_or(Level::baseline());
        let processor = match backend {
            Backend::Portable => Some(Self::Portable),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Backend::Avx2 => level.as_avx2().map(Self::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Backend::Avx512 => level.as_avx512().map(Self::Avx512),
            #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
            _ => None,
        };
        processor.ok_or(BackendError(backend))
    }

    pub fn fastest() -> Self {
        Backend::ALL.iter().rev().find_map(|&backend| Self::new(backend).ok()).unwrap_or(Self::Portable)
    }

    pub fn backend(self) -> Backend {
        match self {
            Self::Portable => Backend::Portable,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2(_) => Backend::Avx2,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512(_) => Backend::Avx512,
        }
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => run_portable(kernel),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2(simd) => run_on(simd, kernel),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512(simd) => run_on(simd, kernel),
        }
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[inline(always)]
fn run_on<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
    simd.vectorize(
        #[inline(always)]
        move || kernel.run(simd),
    )
}

/// Not inlined, so that its large frame is no cost to the other back ends.
#[inline(never)]
fn run_portable<K: Kernel>(kernel: K) -> K::Output {
    run_inline(kernel)
}

/// Runs a kernel that is too short to be worth a call, on what every CPU of the target has.
#[inline(always)]
pub(super) fn run_inline<K: Kernel>(kernel: K) -> K::Output {
    // Naming SSE2 spares the compiler a copy of the kernel for each level that `dispatch!` knows.
    #[cfg(target_feature = "sse2")]
    return kernel.run(Level::baseline().as_sse2().expect("the target has SSE2"));
    #[cfg(not(target_feature = "sse2"))]
    return fearless_simd::dispatch!(Level::baseline(), simd => kernel.run(simd));
}
