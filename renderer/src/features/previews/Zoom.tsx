import { ZoomIn, ZoomOut } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "../../ui/Button";
import { Tools } from "./Toolbar";

const STEPS = [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4];

interface Props {
  /** Null to fit the panel, which takes the scale `fitting`. */
  zoom: number | null;
  fitting: number;
  onZoom: (zoom: number | null) => void;
}

export function Zoom({ zoom, fitting, onZoom }: Props) {
  const { t } = useTranslation();
  const now = zoom ?? fitting;
  const [smaller, larger] = [STEPS.findLast((step) => step < now), STEPS.find((step) => step > now)];
  return (
    <Tools>
      <IconButton
        icon={ZoomOut}
        label={t("preview.zoomOut")}
        disabled={!smaller}
        onClick={() => onZoom(smaller ?? now)}
      />
      <Button
        look="quiet"
        title={t(zoom ? "preview.fit" : "preview.actualSize")}
        className="w-12 tabular-nums"
        onClick={() => onZoom(zoom ? null : 1)}
      >
        {zoom ? `${zoom * 100}%` : t("preview.fit")}
      </Button>
      <IconButton
        icon={ZoomIn}
        label={t("preview.zoomIn")}
        disabled={!larger}
        onClick={() => onZoom(larger ?? now)}
      />
    </Tools>
  );
}
