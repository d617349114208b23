// A scenario, and what the server says about one. See routes/builder.py and routes/scenarios.py.

/** A value of a scenario that the scripts know only through the ruleset's JSON Schema. */
// biome-ignore lint/suspicious/noExplicitAny: its shape comes from the server, at run time
export type Data = any;

/** The keys and indexes that lead to a value, such as ["fighter", 0, "st"]. */
export type Place = (string | number)[];

/** A hex, in axial coordinates. */
export type Cell = number[];

export interface Scenario {
  ruleset: string;
  name?: string;
  side?: SideRow[];
  rulings?: Record<string, Choice | undefined>;
  [key: string]: Data;
}

/** One fighter of a roster, or several who are alike. */
export interface Entry {
  name: string;
  count?: number;
  side?: string;
  at?: Cell;
  facing?: string;
  notes?: string[];
  alerts?: { key: string; text: string }[];
  left_out?: string[];
  [key: string]: Data;
}

/** What holds for a whole side, such as its orders. */
export interface SideRow {
  name: string;
  [key: string]: Data;
}

/** The parts of JSON Schema that the forms read. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  type?: string;
  title?: string;
  description?: string;
  /** For a default that the rules work out: the description without it, and it in words. */
  about?: string;
  left_out?: string;
  default?: Data;
  enum?: string[];
  minimum?: number;
  maxLength?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  patternProperties?: Record<string, Schema>;
  propertyNames?: Schema;
}

/** The words to suggest in a field, by the field's key. */
export type Suggestions = Record<string, string[] | undefined>;

export type Choice = string | number | boolean;

/** A ruling that the GM can reverse. The first choice is the default. */
export interface Switch {
  key: string;
  summary: string;
  choices: Choice[];
  meanings: string[];
  why_default?: string;
  numbers?: [least: number, most: number] | null;
}

/** All that is needed to draw a ruleset's forms. */
export interface Blueprint {
  schema: Schema & { properties: Record<string, Schema> };
  rosters: string[];
  tactics: Record<string, string>;
  suggestions: Suggestions;
  /** The orders that a name follows, as in "guard Wes". */
  naming_orders: string[];
  presets: Record<string, Record<string, Choice>>;
  switches: Switch[];
  compass: string[];
}

export interface AttackProfile {
  name: string;
  level: number;
  damage: string;
  expected_damage: number;
  type: string;
  /** How a weapon is used, or "natural". */
  mode: string;
  /** It is a blow that anyone can strike, such as a punch. */
  common?: boolean;
}

/** A fighter as the rules read him. */
export interface Profile {
  card: {
    name: string;
    side: string;
    gauges: { label: string; value: number; most: number }[];
    details: [label: string, value: string][];
    scores: string;
  };
  attacks: AttackProfile[];
  /** The names of his powers that have a known effect, with those that do damage first. */
  powers: string[];
  /** What the rules leave out of him, and whether each could change this fight. */
  caveats: { text: string; matters: boolean }[];
}

export interface Token {
  name: string;
  at: Cell;
  facing: string;
}

/** A power whose effect is not known, as the first of its fighters has it. */
export interface UndescribedPower {
  power: Data;
  fighters: string[];
  for_a_fight: boolean;
}

/** A draft as it would begin. */
export interface Preview {
  undescribed: UndescribedPower[];
  svg: string | null;
  tokens: Token[];
  sides: string[];
  fighters: Profile[];
  /** What each of the switches that are always shown would be, if it were left alone. */
  usual: Record<string, Choice>;
}

/** What is wrong, as the server's refusals have it. */
export interface Fault {
  kind?: string;
  values?: Record<string, string>;
  message: string;
  place?: Place;
}

/** The server's reply to one uploaded file. */
export interface Imported {
  read: { scenario: Scenario; sides: Record<string, string[]> } | null;
  is_scenario: boolean;
  sheets: string[];
  fight: string | null;
  text: string | null;
  restored: Restored | null;
}

/** Fighters on their way into a draft or a fight: from a file, an example or a saved party. */
export interface Arrival {
  scenario: Scenario;
  file: string;
  /** The fighters' names, by side. */
  sides?: Record<string, string[]>;
  /** It is a whole scenario, and not a sheet or a roster. */
  whole?: boolean;
  /** It is a copy of an example or a saved fight, so it need not be kept until it is edited. */
  copy?: boolean;
  /** The id of the saved party that it is. */
  party?: string;
  /** The stat blocks that it was read from. */
  text?: string | null;
  /** The key under which the browser keeps the file, for a scenario that may name it. */
  kept?: string;
  /** The sheets that a scenario took from among the files that were dropped before it. */
  earlierSheets?: string[];
}

/** Where a form's fields are: the whole schema, the words to suggest, and a place in the scenario. */
export interface FormContext {
  root: Schema;
  offered: Suggestions;
  place: Place;
}

/** Where one value lives: at `holder[key]`, with the shape `schema`. */
export interface Slot extends FormContext {
  holder: Data;
  key: string | number;
  schema: Schema;
  label?: string;
  suggestions?: string[];
}

/** A figure of a stat block. `span` is where it stands in the text, in characters. */
export interface BlockField {
  id: string;
  key: string;
  group: string;
  title: string;
  how: string;
  remark: string;
  span: [start: number, end: number];
  /** What must be written before and after the figure, if the text does not yet state it. */
  before: string;
  after: string;
}

/** One stat block of a pasted text, and the fighter that was read from it. */
export interface Block {
  span: [start: number, end: number];
  edition: number;
  fields: BlockField[];
  fighter: Entry;
}

/** What a backup brought back. Each draft is as the browser stores it, and each sheet in base64. */
export interface Restored {
  fights: number;
  parties: number;
  powers: number;
  notes: string[];
  drafts: Record<string, string>;
  sheets: Record<string, { name: string; content: string }>;
}
