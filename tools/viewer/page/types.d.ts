// What a recording holds. A side is numbered 0 to 3: north, east, south, west.

type Cell = [number, number];
type Unit = "frame" | "processor" | "rule";
type Status = "idle" | "running" | "starved" | "blocked";
type Amounts = Record<string, number>;
type ByRecipe = Record<string, { takes: Amounts; makes: Amounts }>;

interface Failure {
  sentence: string;
  subject: Choice;
  rule: string;
  facts: [string, string][];
  /** The processor of the last frame in which it happened, if it was one. */
  stage: string;
  /** So many frames before the end repeat for ever. */
  repeats: number;
}

interface Heading {
  title: string;
  note: string;
  firstFrame: number;
  ticks: number;
  /** A stack's, in cells. */
  radius: number;
  /** Where the script starts and ends. */
  scriptFrames: [number, number];
  failure: Failure | null;
  hasTolerance: boolean;
  /** By machine, a sentence on how it spent its time. */
  uses: [string, string][];
  leftOut: string[];
  labels: string[];
  stages: string[];
  kinds: { name: string; form: "solid" | "fluid" }[];
  rules: { id: string; text: string; basis: string; section: string }[];
}

interface TileLook {
  is: "tile";
  carrier: "belt" | "rail" | "pipe";
  at: Cell;
  level: number;
  enters: number;
  facing: number;
  exits: number[];
  arms: number[];
  ramps: number[];
  linked: boolean;
  /** Its run, among those of its carrier. */
  lane?: number;
  network?: number;
  mixed?: boolean;
  fluid?: number;
}

interface MachineLook {
  is: "machine";
  name: string;
  type: string;
  at: Cell;
  size: Cell;
  splits: boolean;
  ports: { at: Cell; side: number; type: "belt" | "pipe" | "bot"; flow: "in" | "out" }[];
  /** Of each recipe's run, in microseconds. */
  lengths: Record<string, number>;
  recipes: string[];
  kinds: number[] | null;
  priority: number;
  bots: boolean;
  sweep: boolean;
  favours: number | null;
  /** The thing that holds its state. */
  state: number;
}

/** Its number is the run's time left, in microseconds. */
interface StateLook {
  is: "state";
  status: Status;
  held: Amounts;
  consumed: Amounts;
  inbound: Amounts;
  outbound: Amounts;
  stock_shares: Amounts;
  shares: ByRecipe;
  rows: ByRecipe;
  run: { recipe: string } | null;
}

/** Its number is its offset on its tile, in micrometres. */
interface StackLook {
  is: "stack";
  kind: number;
  at: Cell;
  level: number;
  to: string;
  enters: number | null;
  leaves: number | null;
}

/** Its number is how far it has come toward `next`, in micrometres. */
interface BotLook {
  is: "bot";
  name: string;
  at: Cell;
  next: Cell;
  /** The cells that are left of its path. */
  steps: number;
  cargo: number | null;
  to: string;
}
interface PileLook {
  is: "pile";
  kind: number;
  count: number;
  at: Cell;
  placed: boolean;
}
/** Its number is the total, in millionths. */
interface TotalLook {
  is: "total";
  kind: number;
  total: "supplied" | "put" | "made" | "used" | "consumed" | "lost";
}
/** Its number is the time, in microseconds. */
interface ClockLook {
  is: "clock";
}

/** A machine, the front of a run or a bot, and what it needs to get on. */
interface WaitLook {
  is: "wait";
  sort: "run" | "input" | "output" | "belt" | "rail" | "bot";
  /** Of a belt or a rail, its `lane`. */
  subject: number;
  who: Choice;
  lacks: number | null;
  text: string;
  rule: number;
  /** The things that are the waits it waits for. */
  on: number[];
  moves: boolean;
  prospect: "may move" | "stopped" | "root";
}
/** A stop line before a rail join. Its number is its offset on its tile, in micrometres. */
interface LineLook {
  is: "line";
  at: Cell;
  level: number;
  join: Cell;
  /** The side of the join that it leads to. */
  side: number;
  holds: boolean;
}

type Look =
  | WaitLook
  | LineLook
  | TileLook
  | MachineLook
  | StateLook
  | StackLook
  | BotLook
  | PileLook
  | TotalLook
  | ClockLook;

/** A thing, a rule or a kind is -1 where there is none. */
interface Step {
  stage: number;
  rule: number;
  subject: number;
  object: number;
  kind: number;
  amount: number;
}

/** The cell at the canvas's centre, and pixels to a cell. */
interface View {
  x: number;
  y: number;
  scale: number;
}

/** What the inspector shows. */
type Choice =
  | { is: "machine" | "bot"; name: string }
  | { is: "tile" | "pile"; at: Cell; level: number }
  | { is: "floor" };
type ChoosableLook = MachineLook | BotLook | TileLook | PileLook;

/** By label: a value, and the field of an engine's state that it comes from. */
type Facts = Map<string, { value: string; field: string }>;

/** What is drawn over a floor. */
interface Overlay {
  chosen: ChoosableLook | null;
  /** Those that differ between two floors, or are at fault. */
  marked: Choice[];
  /** The things that are the waits to draw. */
  waits: number[];
}
