name: Environment
description: Node.js, and the download caches of uv, pip and npm.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 24
    - uses: actions/cache@v5
      with:
        path: |
          ~/.cache/uv
          ~/.cache/pip
          ~/.npm
        key: ${{ github.job }}-${{ hashFiles('requirements*.txt', 'package-lock.json') }}
        restore-keys: ${{ github.job }}-
