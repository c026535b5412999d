# Tests every change, and publishes main. Once only: Settings > Pages > Source > GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}
  cancel-in-progress: false

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install micromamba, which installs R and actionlint
        uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

  # This needs Pyodide's host. It and the next job report, and hold up no deployment.
  scikit-learn:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Fit a LassoCV, and draw its path in the page
        run: make test-distribution

  starter:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        # Unlike PowerShell, it stops at the first command that fails.
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Make the wheel, and install it
        run: |
          python -m pip wheel --no-deps --wheel-dir dist .
          python -m pip install dist/*.whl
      - name: Build a new book, with a cell that needs UTF-8 and NumPy
        working-directory: ${{ runner.temp }}
        run: |
          shrinkage new book
          cd book
          cat >> chapters/01-cooling.md <<'END'

          ```python run
          import numpy
          print("Bühlmann", numpy.arange(4).sum())
          ```
          END
          shrinkage build
          grep --quiet "Bühlmann 6" build/site/chapters/cooling.html

  build:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - id: pages
        uses: actions/configure-pages@v6
      - run: make install
      - name: Build the site, and print its PDF with the image's own Chromium
        run: .venv/bin/shrinkage pdf --url "$SITE_URL"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site
          include-hidden-files: true

  deploy:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
