import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { connect } from "./api/connection";
import { queryClient } from "./api/queries";
import { App } from "./app/App";
import { FeaturesContext } from "./app/feature";
import { applyPreferences } from "./app/preferences";
import { features } from "./features";
import "./ui/styles.css";

connect();

// A top-level await would make the bundler cut the first screen into a hundred files.
void applyPreferences().then(() =>
  createRoot(document.getElementById("root") as HTMLElement).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <FeaturesContext value={features}>
          <App />
        </FeaturesContext>
      </QueryClientProvider>
    </StrictMode>,
  ),
);
