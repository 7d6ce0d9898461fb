import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { api, body } from "../../api/client";
import { conversationsQuery } from "../../api/queries";
import { Button } from "../../ui/Button";
import { isComposing } from "../../ui/keys";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { Spinner } from "../../ui/Spinner";
import { ChoiceRow } from "./ChoiceRow";
import { type Choice, ofConversation, ofHit, useActions, usePages } from "./choices";
import { closeOverlay } from "./overlay";
import { ProjectFilter } from "./ProjectFilter";

const RECENT = 5;
const AGAIN_MS = 100;

function useSearch(query: string, project: string) {
  return useQuery({
    queryKey: ["search", query, project],
    queryFn: ({ signal }) =>
      body(api.GET("/api/search", { params: { query: { query, project: project || undefined } }, signal })),
    enabled: query.trim() !== "",
    placeholderData: keepPreviousData,
    // A message may be deleted before the same words are typed again.
    gcTime: 0,
    refetchInterval: ({ state }) => (state.data?.indexing && !state.error ? AGAIN_MS : false),
  });
}

export function Palette() {
  const { t } = useTranslation();
  const [opener] = useState(document.activeElement);
  const [query, setQuery] = useState("");
  const [project, setProject] = useState("");
  const [pointed, setPointed] = useState("");
  const [entered, setEntered] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  const typed = query.trim();
  const search = useSearch(query, project);
  const results = typed ? search.data : undefined;
  const waiting = typed !== "" && (search.isPending || search.isPlaceholderData);
  const hits = results?.hits ?? [];
  const recent = (useQuery(conversationsQuery).data ?? [])
    .filter((each) => !typed && !each.archived && (!project || each.project === project))
    .slice(0, RECENT);
  const groups: [string, Choice[]][] = [
    [t("palette.recent"), recent.map(({ id, title, updated_at }) => ofConversation(id, title, updated_at))],
    [t("palette.actions"), useActions(typed)],
    [t("palette.pages"), usePages(typed)],
    [t("palette.conversations"), hits.filter(({ kind }) => kind === "title").map(ofHit)],
    [t("palette.messages"), hits.filter(({ kind }) => kind !== "title").map(ofHit)],
  ];
  const choices = groups.flatMap(([, choices]) => choices);
  const current = choices.find(({ id }) => id === pointed) ?? choices[0];
  // Enter may come before the results of what was typed, and must not open one of the earlier ones.
  const outdated = waiting && (!current || current.at !== undefined);

  const leave = () => {
    flushSync(closeOverlay);
    if (opener instanceof HTMLElement) opener.focus();
  };
  // The focus goes back first, so that the choice may take it elsewhere.
  const choose = (choice: Choice) => {
    leave();
    choice.run();
  };
  useEffect(() => {
    if (!entered || outdated) return;
    setEntered(false);
    if (current) queueMicrotask(() => choose(current));
  });

  return (
    <Dialog.Root open onOpenChange={leave}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-30 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
          }}
          onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
          className="floating fixed top-[12dvh] left-1/2 w-160 max-w-[calc(100vw-2rem)] -translate-x-1/2"
        >
          <Dialog.Title className="sr-only">{t("palette.title")}</Dialog.Title>
          <Command
            label={t("palette.title")}
            shouldFilter={false}
            vimBindings={false}
            loop
            value={current?.id ?? ""}
            onValueChange={(id) => setPointed(id === choices[0]?.id ? "" : id)}
          >
            <div className="flex h-12 items-center gap-2.5 border-b ps-4 pe-2.5">
              <Search className="text-faint" />
              <Command.Input
                value={query}
                onValueChange={(text) => {
                  setQuery(text);
                  setPointed("");
                  setEntered(false);
                  list.current?.scrollTo({ top: 0 });
                }}
                onKeyDown={(event) => {
                  if (event.key !== "Enter" || !outdated || isComposing(event.nativeEvent)) return;
                  event.preventDefault();
                  setEntered(true);
                }}
                placeholder={t("palette.placeholder")}
                className="h-full min-w-0 flex-1 outline-none"
              />
              <ProjectFilter project={project} onChange={setProject} />
            </div>
            <Command.List
              ref={list}
              label={t("palette.results")}
              aria-busy={waiting}
              hidden={!current}
              className="max-h-[min(28rem,65dvh)] scroll-py-8 overflow-y-auto p-1.5 outline-none **:[[cmdk-group-heading]]:px-2.5 **:[[cmdk-group-heading]]:py-1 **:[[cmdk-group-heading]]:font-medium **:[[cmdk-group-heading]]:text-faint **:[[cmdk-group-heading]]:text-xs"
            >
              {groups.map(
                ([heading, choices]) =>
                  choices.length > 0 && (
                    <Command.Group key={heading} heading={heading}>
                      {choices.map((choice) => (
                        <ChoiceRow key={choice.id} choice={choice} onChoose={() => choose(choice)} />
                      ))}
                    </Command.Group>
                  ),
              )}
            </Command.List>
          </Command>
          {typed && search.error ? (
            <div className="p-3">
              <ProblemNotice error={search.error}>
                <Button onClick={() => search.refetch()}>{t("common.tryAgain")}</Button>
              </ProblemNotice>
            </div>
          ) : (
            (!current || results?.indexing) && (
              <p
                role="status"
                className="flex items-center justify-center gap-2 px-4 py-6 text-faint text-sm"
              >
                {(results?.indexing || !results) && <Spinner />}
                {t(
                  results?.indexing ? "palette.indexing" : results ? "palette.nothing" : "palette.searching",
                )}
              </p>
            )
          )}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
