// What js/site/bundle.mjs tells each bundle about the build. Each gets only the facts that it uses.
declare const BUILD: {
  lessons: { name: string; title: string; html: string; is_own: boolean }[];
  notebooks: boolean;
  worker: string;
  megabytes: number;
  archives: Record<"interpreter" | "loader" | "stdlib" | "board" | "libraries" | "package", string>;
  /** The size of what the first board needs, and of the rest. */
  bytes: { first: number; rest: number };
  pyodide: import("pyodide").LockfileInfo;
  files: string[];
  version: string;
};
