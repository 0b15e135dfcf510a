name: Check and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", numpy: "numpy==2.0.*" } # The oldest that pyproject.toml allows.
          - { python: "3.x", numpy: numpy } # The newest.
    env:
      OPENBLAS_NUM_THREADS: 1
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: python -m pip install --upgrade pip
      - run: python -m pip install ".[plot]" "${{ matrix.numpy }}" --group package
      - run: python -m pytest -q -n auto --durations 10 tests/thalweg_tests

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: ./.github/actions/environment
      - run: make test-site

  system:
    runs-on: ubuntu-latest
    # Debian has the Chromium and TeX packages that .ci/install installs; Ubuntu's Chromium is a snap.
    container:
      image: python:3.11-bookworm
      options: --shm-size=1g
    timeout-minutes: 90
    env:
      SITE_URL: ${{ vars.SITE_URL }}
      REPOSITORY_URL: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/environment
      - run: bash .ci/install
      - name: Build the site with its PDFs, and check them
        run: make check
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  publish:
    if: github.event_name == 'push'
    needs: [package, site, system]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
