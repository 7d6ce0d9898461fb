name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: npm run setup
      - run: npx playwright install --with-deps chromium
      - run: npm test

  package:
    strategy:
      fail-fast: false
      matrix:
        # The backend is frozen for the machine that builds it, and needs at least that machine's glibc.
        os: [ubuntu-22.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      DESKHAND_TEST_REQUIRE_ALL: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      # Apart from the next step, so that no package's install script sees the certificates.
      - run: npm run freeze
      - run: npm run dist
        env:
          CSC_LINK: ${{ github.ref_type == 'tag' && runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ github.ref_type == 'tag' && secrets.MAC_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ github.ref_type == 'tag' && secrets.APPLE_ID || '' }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ github.ref_type == 'tag' && secrets.APPLE_APP_SPECIFIC_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ github.ref_type == 'tag' && secrets.APPLE_TEAM_ID || '' }}
          WIN_CSC_LINK: ${{ github.ref_type == 'tag' && secrets.WINDOWS_CERTIFICATE || '' }}
          WIN_CSC_KEY_PASSWORD: ${{ github.ref_type == 'tag' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}

      - name: Install the deb and try it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./dist/installers/*.deb
          DESKHAND_TEST_PACKAGED=/opt/Deskhand/deskhand-desktop xvfb-run -a npx playwright test --grep @smoke
      - name: Try the AppImage
        if: runner.os == 'Linux'
        run: |
          DESKHAND_TEST_PACKAGED=$(realpath dist/installers/*.AppImage) xvfb-run -a npx playwright test --grep @smoke
      - name: Install the rpm on Fedora and test its sandbox
        if: runner.os == 'Linux'
        run: |
          docker run --rm --privileged --volume "$PWD/dist/installers:/installers:ro" fedora:latest sh -ec '
            dnf install -y /installers/*.rpm
            /opt/Deskhand/resources/backend/deskhand doctor | tee /dev/stderr | grep "passed the self-test"'
      - name: Install from the dmg and try it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/installers/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/dmg"
          ditto "$RUNNER_TEMP/dmg/Deskhand.app" /Applications/Deskhand.app
          codesign --verify --deep --strict /Applications/Deskhand.app
          DESKHAND_TEST_PACKAGED=/Applications/Deskhand.app/Contents/MacOS/Deskhand npx playwright test --grep @smoke
      - name: Run the installer and try it
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/installers/Deskhand-*.exe).FullName -ArgumentList /S -Wait
          $env:DESKHAND_TEST_PACKAGED = "$env:LOCALAPPDATA\Programs\deskhand\Deskhand.exe"
          npx playwright test --grep '@smoke'

      - uses: actions/upload-artifact@v5
        with:
          name: installers-${{ matrix.os }}
          path: |
            dist/installers/Deskhand-*
            dist/installers/latest*.yml
          if-no-files-found: error
          compression-level: 0

  publish:
    if: github.ref_type == 'tag'
    needs: [test, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: installers-*
          merge-multiple: true
      # gh keeps the release a draft until every file is up, so no app is offered a file that is not there.
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
