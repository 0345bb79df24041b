//! Decides whether the move generator uses vectors, or plain integers.
//!
//! In a build that is not optimised each vector operation is a chain of calls, and plain integers are many times
//! as fast. They are also the better choice on a target that has no vectors.
//!
//! It also says whether this is a release build. Only there is hot code inlined into the user's crate: in a debug build
//! that crate may be unoptimised while this one is not.

use std::env;

fn main() {
    let setting = |name| env::var(name).unwrap_or_default();
    let has = |wanted| setting("CARGO_CFG_TARGET_FEATURE").split(',').any(|feature| feature == wanted);
    let has_vectors = match &*setting("CARGO_CFG_TARGET_ARCH") {
        "x86" | "x86_64" => has("sse2") && has("fxsr"),
        "aarch64" => has("neon") && setting("CARGO_CFG_TARGET_ENDIAN") == "little",
        "wasm32" => has("simd128"),
        _ => false,
    };
    println!("cargo::rerun-if-changed=src/build.rs");
    println!("cargo::rustc-check-cfg=cfg(vectors, release)");
    if setting("PROFILE") == "release" {
        println!("cargo::rustc-cfg=release");
    }
    if has_vectors && setting("OPT_LEVEL") != "0" {
        println!("cargo::rustc-cfg=vectors");
    }
}
