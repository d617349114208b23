// What the Lab asks of the server, and is told. See web/lab/.

import type { Scenario } from "./scenarios.js";

/** One thing to vary, in parts or as `--vary` spells it. */
export type Varying = string | { who: string; key: string; values: string };

export interface LabRequest {
  ask: string;
  vary?: Varying | Varying[];
  worth?: string;
  actor?: string;
  fighter?: string;
  foe?: string;
  /** The later fights of a day: the ids of saved fights, or scenarios. */
  then?: (string | Scenario)[];
  [field: string]: unknown;
}

export interface Job {
  /** A job has no id until the server has accepted it. */
  id?: string;
  /** The request. The released API gives it under this key. */
  request: LabRequest;
  state: "running" | "stopping" | "done" | "failed";
  progress?: number | null;
  /** Each side's rate of wins so far. */
  estimate?: Record<string, number> | null;
  practising?: boolean;
  result?: { fights: number; partial: boolean } | null;
}

/** One thing that can be varied. */
export interface Dial {
  key: string;
  part: string;
  kind: "number" | "word" | "choice" | "list" | "new";
  now: string;
  step: number;
}

/** A fighter, a group or a part of the scenario, with what can be varied in it. */
export interface Owner {
  label: string;
  stage: number | null;
  group: string;
  size: number;
  dials: Dial[];
}
