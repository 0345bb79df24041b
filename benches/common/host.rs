//! The clock and the arguments. WebAssembly has neither, so there they come from `dependent/host.mjs`.

#[cfg(not(target_arch = "wasm32"))]
pub use native::{is_measuring, timer};
#[cfg(target_arch = "wasm32")]
pub use node::{is_measuring, timer};

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use jumprace::bench::Timer;

    pub fn timer() -> Timer {
        Timer::new()
    }

    /// Whether this is `cargo bench`. Under `cargo test` the benchmarks only show that they run.
    pub fn is_measuring() -> bool {
        std::env::args().any(|argument| argument == "--bench")
    }
}

#[cfg(target_arch = "wasm32")]
mod node {
    use std::time::Duration;

    use jumprace::bench::Timer;

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn is_measuring() -> bool;
        safe fn nanoseconds() -> u64;
    }

    pub fn timer() -> Timer {
        Timer::new().clock(|| Duration::from_nanos(nanoseconds()))
    }
}
