// What a recording holds. A side is numbered 0 to 3: north, east, south, west.

type Cell = [number, number];
type Unit = "frame" | "processor" | "rule";
type Status = "idle" | "running" | "starved" | "blocked";
type Amounts = Record<string, number>;
type ByRecipe = Record<string, { takes: Amounts; makes: Amounts }>;

interface Heading {
  title: string;
  note: string;
  firstFrame: number;
  ticks: number;
  /** A stack's, in cells. */
  radius: number;
  fails: boolean;
  marked: Cell | null;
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
  total: "supplied" | "made" | "consumed";
}
/** Its number is the time, in microseconds. */
interface ClockLook {
  is: "clock";
}

type Look =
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

/** A machine or bot by name, or a tile or pile by place. */
type Choice = { name: string } | { at: Cell };
