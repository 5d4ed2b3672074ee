//! Writes the RPG's World from its source.

fn main() {
    miniflow_codegen::generate("game/lib.rs");
}
