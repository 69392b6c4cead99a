import type { ComponentChildren } from "preact";
import { address } from "../api/http.ts";
import { setTheme, theme } from "../state/theme.ts";
import { IconButton } from "../ui/icon.tsx";

/** `children` are the page's own tools, set beside the theme switch. */
export function Header({ children }: { children?: ComponentChildren }) {
  const dark = theme.value === "dark";
  return (
    <header class="header">
      <h1>Error Surface</h1>
      <nav aria-label="Pages">
        <a href={address("/")} aria-current="page">Lab</a>
        <a href={address("/docs")}>API</a>
      </nav>
      <div class="header-tools">
        {children}
        <IconButton
          icon={dark ? "sun" : "moon"}
          label={dark ? "Use the light theme" : "Use the dark theme"}
          onClick={() => setTheme(dark ? "light" : "dark")}
        />
      </div>
    </header>
  );
}
