// What js/site/bundle.mjs tells each bundle about the build. Each gets only the facts that it uses.
declare const BUILD: {
  lessons: { name: string; title: string; html: string; is_own: boolean }[];
  notebooks: boolean;
  worker: string;
  megabytes: number;
  archives: Record<
    "interpreter" | "loader" | "stdlib" | "libraries" | "package",
    { file: string; bytes: number }
  >;
  pyodide: import("pyodide").LockfileInfo;
  files: string[];
  version: string;
};
