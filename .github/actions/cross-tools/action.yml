name: Tools to build for another platform
description: Python, tox, micromamba and some of Ubuntu's packages

inputs:
  packages:
    description: what to give to apt-get install
    required: true

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: "3.12"
    - shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install -y --no-install-recommends ${{ inputs.packages }}
        pip install tox
    - uses: mamba-org/setup-micromamba@v2
