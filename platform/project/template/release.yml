# Builds the game for players when a tag such as v1.0 is pushed, or on request.
# The archives are then among the run's artifacts. Cargo.toml must take the engine from a repository or
# the registry, not from a folder on your machine.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: web, os: ubuntu-latest, flags: --web }
          - { name: windows, os: windows-latest, flags: --windows }
          # An old system, since players need a C library as new as the builder's.
          - { name: linux, os: ubuntu-22.04, flags: "" }
          - { name: macos, os: macos-latest, flags: "" }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    env:
      # SDL's build files are older than CMake 4 accepts by default.
      CMAKE_POLICY_VERSION_MINIMUM: "3.5"
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - if: matrix.name == 'web'
        run: rustup target add wasm32-unknown-unknown
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libsdl2-dev libasound2-dev cmake
      - if: runner.os == 'macOS'
        run: brew install sdl2 && echo "LIBRARY_PATH=$(brew --prefix)/lib" >> "$GITHUB_ENV"
      - run: cargo install --debug --locked INSTALL
      - run: miniflow release ${{ matrix.flags }}
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.name }}
          path: |
            target/*.zip
            target/*.tar.gz
