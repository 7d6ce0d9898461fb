import { Menu } from "electron";

/** On macOS, copy and paste work only through a menu that holds them. */
export function installMenu(): void {
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      { role: process.platform === "darwin" ? "appMenu" : "fileMenu" },
      { role: "editMenu" },
      // Without the usual zoom items: the page has those keys, and remembers what they chose.
      {
        role: "viewMenu",
        submenu: [{ role: "reload" }, { role: "toggleDevTools" }, { role: "togglefullscreen" }],
      },
      { role: "windowMenu" },
    ]),
  );
}
