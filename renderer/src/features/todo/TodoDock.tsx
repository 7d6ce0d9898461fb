import { ChevronDown, Circle, CircleCheck, CircleDot, ListChecks } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { DockProps } from "../../app/feature";
import { Scrollable } from "../../ui/Scrollable";

const MARKS = {
  pending: { Icon: Circle, icon: "text-faint", text: "text-soft" },
  active: { Icon: CircleDot, icon: "text-accent", text: "" },
  done: { Icon: CircleCheck, icon: "text-good", text: "text-faint" },
};

export function TodoDock({ latest, status }: DockProps) {
  const { t } = useTranslation();
  const [chosen, setChosen] = useState<boolean>();
  const list = latest.todo_list;
  if (!list?.items.length) return null;
  const total = list.items.length;
  const done = list.items.filter((item) => item.status === "done").length;
  const fromEarlierRun = list.number < (latest.run_started?.number ?? 0);
  if (fromEarlierRun && done === total) return null;
  // A card that waits for an answer, or the answer itself, needs the room more.
  const open = chosen ?? (status === "running" && !fromEarlierRun);
  const active = list.items.find((item) => item.status === "active");
  return (
    <section aria-label={t("todo.title")} className="dock">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setChosen(!open)}
        className="flex h-8 w-full items-center gap-2 rounded-t-lg px-3 text-start text-soft"
      >
        <ListChecks className="text-faint" />
        <span className="shrink-0">{t("todo.progress", { done, total })}</span>
        <span className="flex-1 truncate text-faint">{!open && active?.text}</span>
        <ChevronDown className={`text-faint ${open ? "" : "rotate-180"}`} />
      </button>
      {open && (
        <Scrollable className="max-h-[20dvh]">
          <ul className="px-3 pb-2">
            {[...list.items.entries()].map(([position, item]) => {
              const { Icon, icon, text } = MARKS[item.status];
              return (
                <li key={position} className={`flex gap-2 py-0.5 ${text}`}>
                  <Icon role="img" aria-label={t(`todo.${item.status}`)} className={`mt-0.5 ${icon}`} />
                  {item.text}
                </li>
              );
            })}
          </ul>
        </Scrollable>
      )}
    </section>
  );
}
