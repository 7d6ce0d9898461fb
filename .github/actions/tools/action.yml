name: Tools
description: Installs Node, Python and, on Linux, the sandbox and a display.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v5
      with:
        node-version: 22
        cache: npm
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install -y bubblewrap fonts-noto-cjk rpm xauth xvfb zsh
