import { useMutation } from "@tanstack/react-query";
import { type Ref, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, body } from "../../../api/client";
import { Input } from "../../../ui/Field";
import { Spinner } from "../../../ui/Spinner";
import { params, type Shown } from "../file";
import { Tools } from "../Toolbar";

interface Props {
  ref: Ref<HTMLInputElement>;
  file: Shown;
  table: boolean;
  start: number;
  onFound: (row: number) => void;
}

export function Finder({ ref, file, table, start, onFound }: Props) {
  const { t } = useTranslation();
  const [text, setText] = useState("");
  const find = useMutation({
    mutationFn: () =>
      body(api.GET("/api/conversations/{id}/preview/find", params(file, { table, text, start }))),
    onSuccess: (row) => row !== null && onFound(row),
  });
  return (
    <Tools>
      <form
        className="me-1 flex items-center gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          if (text) find.mutate();
        }}
      >
        <span role="status" className="whitespace-nowrap text-faint text-xs">
          {find.isPending ? (
            <Spinner />
          ) : find.isError ? (
            t("preview.findFailed")
          ) : (
            find.data === null && t("preview.noMatch")
          )}
        </span>
        <Input
          ref={ref}
          type="search"
          maxLength={500}
          aria-label={t("editor.find")}
          placeholder={t("editor.find")}
          value={text}
          onChange={(event) => {
            setText(event.target.value);
            find.reset();
          }}
          className="h-7! w-32!"
        />
      </form>
    </Tools>
  );
}
