import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { lazy, useDeferredValue } from "react";
import { api, body } from "../../../api/client";
import { Refusal } from "../../../api/refusal";
import type { PanelTab } from "../../../app/panel";
import { Loaded } from "../../../ui/Loaded";
import { Scrollable } from "../../../ui/Scrollable";
import { OF_ONE_STAMP, params, type Shown } from "../file";
import { RowsView } from "../rows/RowsView";
import { save, textKey, typed, useEdit } from "./edits";

const Editor = lazy(() => import("./Editor"));
const Document = lazy(() => import("./Document"));
const Diagram = lazy(() => import("../../../ui/diagram/Diagram"));

const NOT_EDITABLE = 400;

/** A file that is read whole: in the editor, or `drawn` with its unsaved edits. */
export function TextView({ file, tab, drawn }: { file: Shown; tab: PanelTab; drawn: boolean }) {
  const edited = useEdit(file, (edit) => edit?.text);
  const { data, error, refetch } = useQuery({
    queryKey: [...textKey(file), file.facts.stamp],
    queryFn: () => body(api.GET("/api/conversations/{id}/preview/text", params(file))),
    placeholderData: keepPreviousData,
    ...OF_ONE_STAMP,
  });
  const text = edited ?? data?.text;
  // Deferred, since after a Suspense fallback React would hold the loaded editor back for 300 ms.
  const ready = useDeferredValue(text !== undefined);
  if (text === undefined && error instanceof Refusal && error.status === NOT_EDITABLE)
    return <RowsView file={file} tab={tab} table={false} />;
  return (
    <Loaded query={{ data: ready ? text : undefined, error, refetch }}>
      {(text) =>
        drawn ? (
          <Scrollable className="min-h-0 flex-1">
            <div className="column py-4">
              {file.facts.kind === "diagram" ? <Diagram text={text} /> : <Document file={file} text={text} />}
            </div>
          </Scrollable>
        ) : (
          <Editor
            tab={tab}
            text={text}
            onChange={(text) => typed(file, text, data)}
            onSave={() => save(file)}
          />
        )
      }
    </Loaded>
  );
}
