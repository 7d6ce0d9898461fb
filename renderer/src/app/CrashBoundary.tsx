import { Component, type ReactNode } from "react";
import { i18n } from "../locales/i18n";
import { Button } from "../ui/Button";
import { Splash } from "../ui/Splash";

/** Keeps a page that fails to draw from taking the sidebar with it. */
export class CrashBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <Splash title={i18n.t("frame.crashed")} lead={this.state.error.message}>
        <Button onClick={() => location.reload()}>{i18n.t("frame.reload")}</Button>
      </Splash>
    );
  }
}
