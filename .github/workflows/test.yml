name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      ZHTYPO_MODEL_DIR: ~/zhtypo-models
    steps:
      # The shipped tables and the tests' inputs must keep their bytes on Windows.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: rhysd/action-setup-vim@v1
        with:
          neovim: true
      - uses: actions/cache@v4
        with:
          path: ~/zhtypo-models
          key: model-${{ runner.os }}-${{ hashFiles('engine/models/bert/checkpoint.py') }}
      # The tests look for the zhtypo command beside their Python.
      - run: python -m venv .venv
      - run: |
          source .venv/*/activate
          python -m pip install -e '.[test,train]'
      - run: |
          source .venv/*/activate
          python -m pytest
