// Small parts that most screens have.

import type { ComponentChildren } from "preact";

export type Parent = { children?: ComponentChildren };

export function Row({ children }: Parent) {
  return <div class="row">{children}</div>;
}

/** It stays on the page while it is empty, so that a screen reader tells what comes into it. */
export function Warning({ children, role = "alert" }: Parent & { role?: "alert" | "status" }) {
  return (
    <p class="warning" role={role}>
      {children}
    </p>
  );
}
