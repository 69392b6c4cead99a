/** Why a wait is long, on a page that was served while the engine was being compiled. */
const COMPILED_WITHIN = 120_000;

export function FirstStart() {
  if (!("compiling" in document.documentElement.dataset)) return null;
  if (performance.now() > COMPILED_WITHIN) return null;
  return (
    <span class="first-start">A first start also compiles the engine, which takes a while.</span>
  );
}
