//! The clock and the arguments. WebAssembly has neither, so there they come from `dependent/host.mjs`.

#[cfg(not(target_arch = "wasm32"))]
pub use native::{Instant, is_measuring};
#[cfg(target_arch = "wasm32")]
pub use node::{Instant, is_measuring};

#[cfg(not(target_arch = "wasm32"))]
mod native {
    pub use std::time::Instant;

    /// Whether this is `cargo bench`. Under `cargo test` the benchmarks only show that they run.
    pub fn is_measuring() -> bool {
        std::env::args().any(|argument| argument == "--bench")
    }
}

#[cfg(target_arch = "wasm32")]
mod node {
    use std::time::Duration;

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn is_measuring() -> bool;
        safe fn nanoseconds() -> u64;
    }

    pub struct Instant(u64);

    impl Instant {
        pub fn now() -> Self {
            Self(nanoseconds())
        }

        pub fn elapsed(&self) -> Duration {
            Duration::from_nanos(nanoseconds() - self.0)
        }
    }
}
