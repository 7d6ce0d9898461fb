appId: app.deskhand.desktop
productName: Deskhand
copyright: Copyright © The Deskhand contributors
artifactName: Deskhand-${version}-${os}-${arch}.${ext}

directories:
  buildResources: installers
  output: dist/installers

beforePack: ./scripts/dist-check.mjs

# Everything is bundled, so no node_modules are shipped or rebuilt.
npmRebuild: false
files:
  - dist/electron/*.cjs
extraResources:
  - from: dist/backend
    to: backend
  # Empty unless DESKHAND_BUNDLE_CHROMIUM is set.
  - from: dist/chromium
    to: chromium
    filter: [chromium-*/**]
  - from: LICENSE
    to: LICENSE.txt
electronLanguages: [en-US, en-GB, zh-CN, zh-TW]

# A release build gets its feed from scripts/dist.mjs. Without this line, any clone would guess one from git.
publish: null

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # The app keeps no cookies, and this would ask to unlock the keychain at launch.
  enableCookieEncryption: false
  # Flipping a fuse breaks the signature, without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true

# No target names an architecture: the backend can only be frozen for the machine that builds it.
win:
  target: nsis
  icon: installers/icon.ico
nsis:
  oneClick: true
  perMachine: false
  deleteAppDataOnUninstall: false
  installerLanguages: [en_US, zh_CN]

mac:
  # Updates are installed from the zip.
  target: [dmg, zip]
  icon: installers/icon.icns
  category: public.app-category.productivity
  hardenedRuntime: true
  entitlements: installers/entitlements.plist
  # The backend also needs executable memory for ctypes, and loads compiled modules that others signed.
  entitlementsInherit: installers/entitlements.inherit.plist
  # The bundle's own signature seals these. Signing each would cost a call to Apple's time server.
  signIgnore: ['/Resources/backend/.*\.(bcmap|pfb|png|pyc|ttf|wasm|woff2|zip)$', /zoneinfo/]

linux:
  target: [AppImage, deb, rpm]
  # `deskhand` is the command line.
  executableName: deskhand-desktop
  syncDesktopName: true
  icon: installers/icons
  category: Office
  synopsis: A local-first AI agent
  maintainer: The Deskhand contributors
# This runtime needs no libfuse2, and its launcher keeps Chromium's sandbox wherever the system allows one.
toolsets:
  appimage: 1.0.3
appImage:
  # With a version in its name, an update would rename the file from under the user's shortcuts.
  artifactName: Deskhand-${arch}.${ext}
deb:
  packageCategory: utils
  depends:
    - bubblewrap
    - libasound2t64 | libasound2
    - libatspi2.0-0
    - libgbm1
    - libgtk-3-0
    - libnotify4
    - libnss3
    - libsecret-1-0
    - util-linux
    - xdg-utils
  recommends: [fonts-noto-cjk, git]
rpm:
  depends:
    - (alsa-lib or libasound2)
    - (mesa-libgbm or libgbm1)
    - at-spi2-core
    - bubblewrap
    - gtk3
    - libnotify
    - nss
    - util-linux
    - xdg-utils
  # Links by build id would clash with those of any other app on the same Electron.
  fpm: [--rpm-rpmbuild-define, _build_id_links none]
