name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: debian:bookworm
      # --init reaps the processes that the fault tests orphan. Chromium needs the memory.
      options: --init --shm-size=1g
    steps:
      - name: Install what the actions need
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      # The names fail to match if the tag is not the version.
      - name: Test and gather the packages of a release
        if: github.ref_type == 'tag'
        shell: bash
        run: |
          ./dev test-packages
          ./dev package
          version=${GITHUB_REF_NAME#v}
          mkdir packages
          cp build/mlir-assist-"$version"-linux-x64.{tar.xz,vsix} build/mlir-assist.vsix \
            build/mlir-assist{,-dev}_"$version"_amd64.deb packages
          (cd packages && sha256sum -- *) >SHA256SUMS
          mv SHA256SUMS packages
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: packages
          path: packages
          compression-level: 0

  # A job of its own, so that the tests and their dependencies cannot write.
  release:
    if: github.ref_type == 'tag'
    needs: ci
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - name: Attach the packages
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        # A release that was made on the web site exists before its tag is pushed.
        run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber ./*
