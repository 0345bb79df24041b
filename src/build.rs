//! Decides whether the move generator's vector operations are forced inline.
//!
//! They must be, for a back end's instructions to reach them. But in a build that is not optimised that would take a
//! minute and half a megabyte of stack, and for a target with no vectors it takes minutes and gains nothing.

use std::env;

fn main() {
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    let has_vectors = features.split(',').any(|feature| matches!(feature, "sse2" | "neon" | "simd128"));
    println!("cargo::rerun-if-changed=src/build.rs");
    println!("cargo::rustc-check-cfg=cfg(force_inline)");
    if has_vectors && env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=force_inline");
    }
}
