//! Which instructions the generator runs on.

use core::fmt;
use core::str::FromStr;

#[cfg(any(vectors, target_arch = "x86", target_arch = "x86_64"))]
use fearless_simd::Level;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use fearless_simd::x86::{Avx2, Avx512};

use super::word::Isa;
use crate::board::text::{Joined, ParseError, Scanner};

/// The set of CPU instructions that the move generator uses. All back ends give the same moves in the same order.
///
/// When you build rules, they choose the fastest back end that the CPU has. You need no compiler flag. Without the
/// feature `std` the crate cannot ask the CPU, so it uses only what the target enables at compile time. In a build that
/// is not optimised, vector code is very slow, so every back end runs the same code on plain integers.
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
    /// x86 with all of x86-64-v3: AVX2, BMI1, BMI2, FMA and the rest.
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
        crate::board::text::pad(f, format_args!("{}", self.name()))
    }
}

impl FromStr for Backend {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_all(text, |scanner| {
            let start = scanner.clone();
            let word = scanner.take_while(|next| next != ' ');
            let found = Self::ALL.iter().find(|backend| backend.name().eq_ignore_ascii_case(word));
            found.copied().ok_or_else(|| {
                let names = alloc::vec::Vec::from_iter(Self::ALL.iter().map(|backend| backend.name()));
                start.expected(format_args!("a back end ({})", Joined(&names, ", "))).offering(&names)
            })
        })
    }
}

/// A back end that is not available was asked for. Either the CPU lacks it, or the crate was built without `std` and
/// cannot ask the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the back end {0} is not available {WHY_NOT} {fastest}", fastest = Backend::fastest())]
pub struct BackendError(Backend);

const WHY_NOT: &str = if cfg!(all(not(feature = "std"), any(target_arch = "x86", target_arch = "x86_64"))) {
    "in this build: without the feature `std` only the instructions enabled at compile time count, and the fastest is"
} else {
    "on this CPU, whose fastest is"
};

impl BackendError {
    /// The back end that was asked for.
    pub fn backend(&self) -> Backend {
        self.0
    }
}

/// A back end, with the proof that this CPU has it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(vectors), allow(dead_code, reason = "plain integers need no proof"))]
pub(crate) enum Processor {
    Portable,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(Avx2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(Avx512),
    /// The code of builds without vectors.
    #[cfg(all(test, vectors))]
    Plain,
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

    /// The same CPU, with vectors of at most 256 bits.
    #[inline]
    pub fn narrowed(self) -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Self::Avx512(simd) = self {
            return Level::Avx512(simd).as_avx2().map_or(self, Self::Avx2);
        }
        self
    }

    pub fn backend(self) -> Backend {
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2(_) => Backend::Avx2,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512(_) => Backend::Avx512,
            _ => Backend::Portable,
        }
    }
}

/// Evaluates an expression on a processor, in a function of its own that is compiled for its instructions. `$isa` is
/// the [`Isa`](super::word::Isa). All that the expression calls with it must be `#[inline(always)]`.
macro_rules! dispatch {
    ($processor:expr, $isa:pat => $body:expr) => {
        match $processor {
            #[cfg(all(vectors, any(target_arch = "x86", target_arch = "x86_64")))]
            $crate::movegen::Processor::Avx2(simd) => fearless_simd::Simd::vectorize(
                simd,
                #[inline(always)]
                move || {
                    let $isa = $crate::movegen::vectors::x86::Bits256(simd);
                    $body
                },
            ),
            #[cfg(all(vectors, any(target_arch = "x86", target_arch = "x86_64")))]
            $crate::movegen::Processor::Avx512(simd) => fearless_simd::Simd::vectorize(
                simd,
                #[inline(always)]
                move || {
                    let $isa = $crate::movegen::vectors::x86::Bits512(simd);
                    $body
                },
            ),
            #[cfg(all(test, vectors))]
            $crate::movegen::Processor::Plain => $crate::movegen::backend::apart(move || {
                let $isa = $crate::movegen::word::Plain;
                $body
            }),
            _ => $crate::movegen::backend::apart(
                #[inline(always)]
                move || {
                    let $isa = $crate::movegen::backend::portable();
                    $body
                },
            ),
        }
    };
}
pub(crate) use dispatch;

/// Not inlined, so that the portable code's large frame is no cost to the other back ends.
#[inline(never)]
pub(crate) fn apart<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// What every CPU of the target has.
#[inline(always)]
pub(crate) fn portable() -> impl Isa {
    #[cfg(all(vectors, target_feature = "sse2"))]
    return super::vectors::Bits128(Level::baseline().as_sse2().expect("the target has SSE2"));
    #[cfg(all(vectors, target_arch = "aarch64"))]
    return super::vectors::Bits128(Level::baseline().as_neon().expect("the target has NEON"));
    #[cfg(all(vectors, target_arch = "wasm32"))]
    return super::vectors::Bits128(Level::baseline().as_wasm_simd128().expect("the target has simd128"));
    #[cfg(not(vectors))]
    return super::word::Plain;
}
