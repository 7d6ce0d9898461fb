import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useWords } from "../../locales/words";

const AT_FIRST = 3;

function Fact({ label, lines, total = lines.length }: { label: string; lines: ReactNode[]; total?: number }) {
  const { t } = useTranslation();
  const [whole, setWhole] = useState(false);
  if (lines.length === 0) return null;
  const shown = whole ? lines : lines.slice(0, AT_FIRST);
  return (
    <div className="contents">
      <dt className="text-faint">{label}</dt>
      <dd className="wrap-anywhere min-w-0 text-soft">
        {[...shown.entries()].map(([position, line]) => (
          <p key={position} className="flex gap-2">
            {line}
          </p>
        ))}
        {shown.length < lines.length ? (
          <button
            type="button"
            onClick={() => setWhole(true)}
            className="rounded-sm text-accent hover:underline"
          >
            {t("receipt.more", { number: lines.length - shown.length })}
          </button>
        ) : (
          total > lines.length && (
            <p className="text-faint">{t("receipt.unlisted", { number: total - lines.length })}</p>
          )
        )}
      </dd>
    </div>
  );
}

function Command({ command: { text, exit_code: code, confined } }: { command: Schemas["RanCommand"] }) {
  const { t } = useTranslation();
  return (
    <>
      <code title={text} className="truncate text-ink">
        {text}
      </code>{" "}
      {!confined && <span className="shrink-0 text-warn">{t("receipt.unconfined")}</span>}{" "}
      <span className={`ms-auto shrink-0 ${code ? "text-bad" : "text-faint"}`}>
        {code === null ? t("receipt.noExit") : t("steps.exit", { code })}
      </span>
    </>
  );
}

/** A page chooses its own title, so its host is always shown beside it. */
function Source({ source: { url, title } }: { source: Schemas["Source"] }) {
  const address = url.replace(/^https?:\/\//, "");
  return (
    <>
      <a
        href={url}
        title={url}
        target="_blank"
        rel="noreferrer"
        className="truncate text-accent hover:underline"
      >
        {title || address}
      </a>{" "}
      {title && <span className="max-w-1/2 shrink-0 truncate text-faint">{address.split("/")[0]}</span>}
    </>
  );
}

/** So that a failure is never among the lines that are folded away. */
function failuresFirst(commands: Schemas["RanCommand"][]): Schemas["RanCommand"][] {
  if (commands.length <= AT_FIRST) return commands;
  return [...commands].sort((a, b) => Number(a.exit_code === 0) - Number(b.exit_code === 0));
}

export function hasFacts(receipt: Schemas["Receipt"]): boolean {
  const { commands, sources, hosts, refused_hosts, sent, approvals, final, skipped } = receipt;
  return [commands, sources, hosts, refused_hosts, sent, approvals, final, skipped].some(
    ({ length }) => length > 0,
  );
}

/** All that a run did besides changing files. */
export function Facts({ receipt }: { receipt: Schemas["Receipt"] }) {
  const { t } = useTranslation();
  const say = useWords();
  const inOneLine = (hosts: string[]) => (hosts.length > 0 ? [hosts.join(", ")] : []);
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 px-4 py-2.5 text-xs">
      <Fact
        label={t("receipt.commands")}
        total={receipt.command_count}
        lines={failuresFirst(receipt.commands).map((command) => (
          <Command key={command.text} command={command} />
        ))}
      />
      <Fact
        label={t("receipt.sources")}
        lines={receipt.sources.map((source) => <Source key={source.url} source={source} />)}
      />
      <Fact label={t("receipt.hosts")} lines={inOneLine(receipt.hosts)} />
      <Fact label={t("receipt.refusedHosts")} lines={inOneLine(receipt.refused_hosts)} />
      <Fact label={t("receipt.sent")} lines={receipt.sent.map(say)} />
      <Fact
        label={t("receipt.approved")}
        lines={receipt.approvals.flatMap(({ title, approved }) => (approved ? say(title) : []))}
      />
      <Fact
        label={t("receipt.denied")}
        lines={receipt.approvals.flatMap(({ title, approved }) => (approved ? [] : say(title)))}
      />
      <Fact label={t("receipt.final")} lines={receipt.final.map(say)} />
      <Fact
        label={t("receipt.skipped")}
        lines={receipt.skipped.map(({ path, reason }) => `${path} · ${say(reason)}`)}
      />
    </dl>
  );
}
