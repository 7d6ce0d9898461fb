import { ArrowLeft, ArrowRight, Plus, RotateCw, X } from "lucide-react";
import { type Ref, useState } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "../../ui/Button";
import { Input } from "../../ui/Field";
import { Spinner } from "../../ui/Spinner";
import type { Send, State } from "./link";

interface Props {
  state: State;
  send: Send;
}

export function PageTabs({ state: { tabs, current }, send }: Props) {
  const { t } = useTranslation();
  return (
    <div className="flex h-9 shrink-0 items-center gap-0.5 overflow-x-auto px-2 pt-1">
      {tabs.map(({ title, address }, index) => {
        const name = title || address || t("browser.newPage");
        return (
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: a page is known by its place.
            key={index}
            className={`flex h-7 min-w-20 max-w-52 items-center rounded-lg text-xs ${index === current ? "bg-wash" : "text-soft"}`}
          >
            <button
              type="button"
              title={name}
              aria-current={index === current}
              onClick={() => send("select_tab", { index })}
              className="h-full min-w-0 flex-1 truncate rounded-lg ps-2.5 text-start"
            >
              {name}
            </button>
            <IconButton
              icon={X}
              label={t("browser.closePage", { name })}
              onClick={() => send("close_tab", { index })}
              className="size-6! [&>svg]:size-3"
            />
          </div>
        );
      })}
      <IconButton
        icon={Plus}
        label={t("browser.newPage")}
        onClick={() => send("new_tab")}
        className="size-7!"
      />
    </div>
  );
}

export function AddressBar({ state, send, ref, onGo }: Props & { ref: Ref<HTMLInputElement>; onGo(): void }) {
  const { t } = useTranslation();
  const [draft, setDraft] = useState<string>();
  const tab = state.tabs[state.current];
  return (
    <form
      className="flex shrink-0 items-center gap-0.5 border-b px-2 py-1.5"
      onSubmit={(event) => {
        event.preventDefault();
        const address = (draft ?? tab?.address)?.trim();
        if (!address) return;
        send("go", { address });
        setDraft(undefined);
        onGo();
      }}
    >
      <IconButton
        icon={ArrowLeft}
        label={t("browser.back")}
        disabled={!state.can_go_back}
        onClick={() => send("back")}
      />
      <IconButton
        icon={ArrowRight}
        label={t("browser.forward")}
        disabled={!state.can_go_forward}
        onClick={() => send("forward")}
      />
      <IconButton
        icon={RotateCw}
        label={t("browser.reload")}
        disabled={!tab}
        onClick={() => send("reload")}
      />
      <div className="relative ms-1 min-w-0 flex-1">
        <Input
          ref={ref}
          aria-label={t("browser.address")}
          placeholder={t("browser.addressPlaceholder")}
          inputMode="url"
          autoCapitalize="off"
          value={draft ?? tab?.address ?? ""}
          onChange={({ target }) => setDraft(target.value)}
          onFocus={({ target }) => target.select()}
          onBlur={() => setDraft(undefined)}
          className="pe-8"
        />
        {state.loading && (
          <span
            role="status"
            aria-label={t("common.loading")}
            className="absolute end-2 top-2 flex text-faint"
          >
            <Spinner />
          </span>
        )}
      </div>
    </form>
  );
}
