import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { useWords } from "../../locales/words";
import { Button } from "../../ui/Button";
import { Checkbox } from "../../ui/Field";
import { ProblemNotice } from "../../ui/ProblemNotice";
import { changing, type Skill, which } from "./queries";

const PAGE = 100;

interface Props {
  place: Skill["place"];
  skills: Skill[];
  folder: string;
  onOpen: (skill: Skill) => void;
}

function Row({ skill, folder, onOpen }: { skill: Skill } & Pick<Props, "folder" | "onOpen">) {
  const { t } = useTranslation();
  const say = useWords();
  const [wanted, setWanted] = useState<boolean>();
  const switching = useMutation({
    mutationFn: (enabled: boolean) =>
      changing(api.PATCH("/api/skills/{name}", { params: which(skill, folder), body: { enabled } })),
    scope: { id: "skills" },
    onSettled: (_data, _error, enabled) => setWanted((now) => (now === enabled ? undefined : now)),
  });
  const enabled = wanted ?? skill.enabled;
  const mark = skill.shadowed ? "shadowed" : enabled ? !skill.for_model && "onlyTyped" : "off";
  return (
    <li>
      <div className="flex items-center gap-1 pe-3 hover:bg-wash">
        <button
          type="button"
          onClick={() => onOpen(skill)}
          className="min-w-0 flex-1 px-3 py-2 text-start text-sm -outline-offset-2"
        >
          <span className="flex items-baseline gap-2">
            <span className={`truncate font-medium ${enabled ? "" : "text-soft"}`}>{skill.name}</span>
            {mark && <span className="shrink-0 text-soft text-xs">{t(`skills.${mark}`)}</span>}
          </span>
          <span className={`wrap-anywhere line-clamp-2 ${skill.fault ? "text-bad" : "text-soft"}`}>
            {say(skill.fault ?? skill.description)}
          </span>
        </button>
        {!(skill.fault || skill.shadowed) && (
          <Checkbox
            aria-label={t("skills.use", { name: skill.name })}
            checked={enabled}
            onChange={({ target }) => {
              setWanted(target.checked);
              switching.mutate(target.checked);
            }}
          />
        )}
      </div>
      <ProblemNotice error={switching.error} />
    </li>
  );
}

export function SkillGroup({ place, skills, ...rest }: Props) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(PAGE);
  return (
    <section aria-label={t(`skillPlaces.${place}`)} className="flex flex-col gap-2">
      <h2 className="font-semibold text-sm">
        {t(`skillPlaces.${place}`)} <span className="ms-1 font-normal text-faint">{skills.length || ""}</span>
      </h2>
      {skills.length === 0 ? (
        <p className="rounded-lg border border-dashed px-3 py-4 text-faint text-sm">
          {t(place === "workspace" ? "skills.noneThere" : "skills.none")}
        </p>
      ) : (
        <ul className="divide-y overflow-hidden rounded-lg border">
          {skills.slice(0, shown).map((skill) => (
            <Row key={skill.path} skill={skill} {...rest} />
          ))}
        </ul>
      )}
      {skills.length > shown && <Button onClick={() => setShown(shown + PAGE)}>{t("skills.more")}</Button>}
    </section>
  );
}
