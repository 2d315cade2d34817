name: Release

# Started by hand on a branch, it builds everything and publishes nothing.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    # Apple's and Microsoft's compilers are untried. A wheel that fails its bench is left out.
    continue-on-error: ${{ !startsWith(matrix.os, 'ubuntu') }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install cibuildwheel
      - run: cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: dist/*

  windows-zip:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/cross-tools
        with:
          packages: gcc-mingw-w64-x86-64-win32 wine wine64
      - run: tox -e windows
      - run: pip install build && python -m build --sdist
      - uses: actions/upload-artifact@v6
        with:
          name: windows-zip
          path: dist/*

  publish:
    if: github.ref_type == 'tag'
    needs: [wheels, windows-zip]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag names this version
        run: test -f "dist/pawnstar-${GITHUB_REF_NAME#v}-windows.zip"
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" dist/* --clobber
