//! Writes the game's World from its source.

fn main() {
    miniflow_codegen::generate("src/lib.rs");
}
