// Generated from the Python Structs by `python -m tests.js_types`. Browsers never load it.

type Area = RowArea | PathArea | GridArea | RingArea | SheetArea | ScoreSheetArea | StoryArea | StripsArea;
type Field = ChoicesField | NumberField | TextField;
type Tone = "active" | "danger" | "faded" | "good" | "plain" | "warning";
type Value = string | number | boolean;
interface Achievement {
  id: string;
  label: string;
}
interface AchievementRecord {
  id: string;
  label: string;
  earned: boolean;
}
interface Action {
  name: string;
  label: string;
  fields: Field[];
  note?: string;
  icon?: string;
  seat?: string;
  primary?: boolean;
  folded?: boolean;
  rare?: boolean;
  quiet?: boolean;
  warning?: string;
  ends?: boolean;
  throw?: number;
  holds_dice?: boolean;
  signal?: string;
  dice?: DiceRequest;
  secret?: boolean;
  owner_only?: boolean;
  by_hand?: boolean;
  absolute?: boolean;
  own?: boolean;
  if_untouched?: string;
  cautions?: Caution[];
  just_taken?: boolean;
}
interface AdviceList {
  advice: AdviceView[];
}
interface AdviceView {
  topic: string;
  good: boolean;
  text: string;
}
interface BoxView {
  game: string;
  name: string;
  icons: string;
  sample: boolean;
  facts: FactView[];
  note?: string;
}
interface Brink {
  at: number;
  warning: string;
}
interface CalibrationView {
  area: [number, number, number, number] | null;
  marks: number | null;
  die_size: number | null;
}
interface CameraChoiceView {
  source: string;
  rotate: number;
  cameras: CameraOption[];
  takes_stream: boolean;
}
interface CameraDevice {
  state: string;
  message: string;
  phone?: string;
}
interface CameraInvitation {
  url: string;
}
interface CameraOption {
  source: string;
  name: string;
}
interface CardBox {
  game: string;
  name: string;
  sample: boolean;
  limit: number;
  pictures: CardPictureView[];
  decks: DeckView[];
}
interface CardChoice {
  label: string;
  note: string | null;
  action: string;
  args: Record<string, any>;
}
interface CardPictureView {
  id: number;
  card: string;
  label: string;
}
interface CardsDevice {
  shown: ShownCard | null;
  lesson: DeckLessonView | null;
}
interface CategoryRecord {
  label: string;
  best: number;
  names: string[];
}
interface Caution {
  text: string;
  when: Record<string, Value[]>;
  among: string[];
  ticked: number;
}
interface Cell {
  value?: number;
  offer?: number;
  ticked?: boolean;
  tap?: Tap;
  clear?: Tap;
  points?: number;
  due?: boolean;
  covered?: boolean;
  min?: number;
  max?: number;
}
interface Chart {
  steps: number[];
  tracks: ChartLine[];
  totals: Spread[];
}
interface ChartLine {
  id: string;
  label: string;
  colour: string | null;
  values: (number | null)[];
}
interface Choice {
  value: Value;
  label: string;
  icon?: string;
  note?: string;
  picture?: string;
  warning?: string;
}
interface ChoicesField {
  kind: "choices";
  name: string;
  label: string;
  choices: Choice[];
  default?: Value;
  when?: Record<string, Value[]>;
  deck?: string;
}
interface Clock {
  kind: "chess" | "turn";
  seconds: number;
  seat: string;
  used: Record<string, number>;
  since: number | null;
}
interface Condition {
  name: string;
  rounds?: number;
}
interface DeckDraft {
  label: string;
  cards: ListedCard[];
  text: string;
  left_out: string | null;
  whole_text: string | null;
}
interface DeckDrafts {
  readings: DeckDraft[];
  problem: string | null;
  warning: string | null;
}
interface DeckLessonView {
  deck: string;
  next: string | null;
  left: number | null;
  taught: number;
  text: string;
  card: string | null;
}
interface DeckView {
  id: string;
  label: string;
  printed: number;
  pictured: number;
  seen: string[];
  left: string[];
}
interface Deleted {
  set_aside: string;
}
interface DeletedList {
  plays: DeletedPlay[];
}
interface DeletedPlay {
  id: number;
  game: string;
  name: string;
  title: string;
  started_at: number;
  steps: number;
}
interface Devices {
  camera?: CameraDevice;
  tray?: TrayDevice;
  panel?: PanelDevice;
  cards?: CardsDevice;
  smart_dice?: SmartDiceDevice;
}
interface DiceReport {
  colours: Fairness[];
  others: Fairness[];
  reader: ReaderRecord;
}
interface DiceRequest {
  kinds: DieKind[];
  colours?: string[];
  handfuls?: boolean;
  apart?: string[];
  drawn?: number;
  cup?: InCup[];
}
interface Die {
  face: number;
  colour?: string;
  confidence?: number;
  box?: [number, number, number, number];
  doubt?: string;
  kind?: string;
  symbol?: string;
  value?: number;
}
interface DieKind {
  name: string;
  symbols?: string[];
  icons?: (string | null)[];
  values?: number[];
}
interface ExportedPictures {
  carried: number[];
  gone: number[];
  over_limit: number[];
}
interface FaceCount {
  die: Die;
  count: number;
  band: [number, number];
}
interface FactView {
  key: string;
  title: string;
  summary: string;
  icon: string | null;
  fields: Field[];
}
interface Fairness {
  kind: string;
  colour: string;
  rolls: number;
  faces: FaceCount[];
  counts: number[];
  expected: number;
  band: [number, number];
  chi_square: number;
  p: number;
  verdict: "biased" | "fair" | "suspect" | "too-few";
  sentence: string;
}
interface Fight {
  fighters: Fighter[];
  health: string;
  full: string | null;
  order: string | null;
  conditions: string[];
}
interface Fighter {
  id: string;
  conditions?: Condition[];
  rolls?: Choice[];
  hidden?: boolean;
}
interface FullLogEntry {
  step: number;
  lines: string[];
  who: string;
  at: number;
  roll: number | null;
  secrets?: SecretLine[];
  aloud?: string[];
  counter_lines?: number[];
  undone: boolean;
  rolls: RollView[];
  earlier_rolls: number;
}
interface GameDraft {
  text: string;
  values: Record<string, any> | null;
  problem: string | null;
  line: number | null;
  summary: string[];
  replaces: string | null;
}
interface GameList {
  games: GameSummary[];
  problems: string[];
}
interface GameRecord {
  game: string;
  name: string;
  plays: number;
  won: number;
  lost: number;
  best: number | null;
  score_label: string;
  achievements: AchievementRecord[];
  players: PlayerRecord[];
  head_to_head: HeadToHead[];
  categories: CategoryRecord[];
}
interface GameSummary {
  id: string;
  name: string;
  other_names: string[];
  blurb: string;
  accent: string;
  icon: string | null;
  icons: string;
  own: boolean;
  has_file: boolean;
  sample_box: boolean;
  taught: number;
  last_play: number;
  unfinished: number;
  warning: string | null;
}
interface GridArea {
  kind: "grid";
  title: string;
  columns: number;
  pieces: (Piece | null)[];
  legend?: Mark[];
  seat?: string;
  secret?: boolean;
}
interface HeadToHead {
  names: [string, string];
  above: [number, number];
  level: number;
}
interface Hint {
  text: string;
  tone?: Tone;
  icon?: string;
}
interface ImportPlan {
  game: string;
  name: string;
  facts: ImportedFact[];
  encoding_warning: string | null;
}
interface ImportedFact {
  key: string;
  title: string;
  verdict: "both" | "differs" | "new" | "replaces" | "same" | "unfit";
  theirs: string;
  mine: string | null;
}
interface InCup {
  kind: DieKind;
  count: number;
}
interface Invitation {
  address: string;
  code: string;
  url: string;
  secure_url: string | null;
  why_not_secure: string;
}
interface LaterSteps {
  count: number;
  lines: string[];
}
interface ListedCard {
  name: string;
  copies: number;
}
interface ListedPhone {
  id: number;
  name: string;
  seats: Record<string, string>;
  joined_at: number;
  online: boolean;
  you: boolean;
}
interface ListedViewer {
  id: number;
  name: string;
  online: boolean;
}
interface LogEntryView {
  step: number;
  lines: string[];
  who: string;
  at: number;
  roll: number | null;
  secrets?: SecretLine[];
  aloud?: string[];
  counter_lines?: number[];
}
interface LogPage {
  steps: FullLogEntry[];
  more: boolean;
}
interface Lookalike {
  kind: string;
  symbol: string;
}
interface Mark {
  icon?: string;
  text?: string;
  label?: string;
  tone?: Tone;
  picture?: string;
}
interface NewViewer {
  id: number;
  token: string;
  url: string;
  numeric_url: string;
}
interface Notice {
  id: string;
  text: string;
  tone: Tone;
}
interface NumberField {
  kind: "number";
  name: string;
  label: string;
  min: number;
  max: number;
  default?: number;
  icon?: string;
  when?: Record<string, Value[]>;
  decimals?: boolean;
}
interface OpenDeck {
  id: string;
  label: string;
  source: string;
  target: string;
  seen: string[];
}
interface PanelButton {
  name: string;
  label: string;
}
interface PanelChoice {
  label: string;
  action: string;
  args: Record<string, any>;
}
interface PanelDevice {
  state: "emulated" | "failed" | "ok";
  faults: string[];
  leds: PanelLed[];
  buttons: PanelButton[];
  track: PanelTrack | null;
  choice: PanelChoice | null;
  choices: number;
  chosen: boolean;
  warning: string | null;
  message: string;
  sound: PanelSound | null;
  muted: boolean | null;
  light: number | null;
  display: boolean;
}
interface PanelLed {
  name: string;
  label: string;
  glow: string;
}
interface PanelSound {
  name: string;
  count: number;
  notes: [number, number][];
}
interface PanelTrack {
  id: string;
  label: string;
}
interface PathArea {
  kind: "path";
  title: string;
  pieces: Piece[];
  seat?: string;
  secret?: boolean;
}
interface PhoneList {
  phones: ListedPhone[];
}
interface PhoneView {
  id: number;
  name: string;
  seats: Record<string, string>;
  joined_at: number;
}
interface PhotoDie {
  face: number;
  confidence: number;
  colour: string;
  box: number[];
  doubt: string | null;
  kind: string;
  symbol: string | null;
}
interface PhotoReading {
  dice: PhotoDie[];
  faces: number[];
  sure: boolean;
  doubt: string | null;
  roll: number | null;
}
interface Piece {
  label: string;
  icon?: string;
  picture?: string;
  text?: string;
  marks?: Mark[];
  strip?: Mark[][];
  tokens?: Mark[];
  tone?: Tone;
  colour?: string;
  face_down?: boolean;
  tap?: Tap;
  hint?: string;
}
interface PileView {
  id: string;
  label: string;
  deck: string;
  cards: Choice[];
  digital: boolean;
  face_up: boolean;
  named: boolean;
  icon: string | null;
  seat: string | null;
  quiet: boolean;
  secret: boolean;
  count: number;
}
interface PlayList {
  plays: PlaySummary[];
  more: boolean;
}
interface PlaySummary {
  id: number;
  game: string;
  name: string;
  status: "lost" | "over" | "playing" | "setup" | "won";
  result: Result | null;
  started_at: number;
  played_at: number;
  sample_box: boolean;
  steps: number;
  on_table: boolean;
  title: string;
  winners: string[];
  imported: boolean;
  empty: boolean;
}
interface PlayerRecord {
  name: string;
  plays: number;
  won: number;
  best: number | null;
  highest: number | null;
  lowest: number | null;
  mean: number | null;
}
interface Pool {
  dice?: Die[];
  kept?: number[];
  locked?: number[];
  throws?: number;
  limit?: number;
}
interface Prompt {
  title: string;
  text?: string;
  icon?: string;
  seat?: string;
  id?: string;
  secret?: boolean;
}
interface ReaderRecord {
  read: number;
  asked: number;
  corrected: number;
  wrong: number;
}
interface RecentRoll {
  id: number;
  faces: number[];
  dice: Die[];
}
interface Records {
  games: GameRecord[];
  players: PlayerRecord[];
}
interface Result {
  status: "lost" | "over" | "won";
  reason: string;
  score?: number;
  achievements?: string[];
  title?: string;
  players?: Standing[];
  lowest_wins?: boolean;
  left?: string[];
  parts?: Record<string, Record<string, number>>;
}
interface Reversal {
  id: number;
  text: string;
  backwards: boolean;
}
interface RingArea {
  kind: "ring";
  title: string;
  pieces: Piece[];
  centre?: Piece;
  seat?: string;
  secret?: boolean;
}
interface RollPage {
  rolls: RollView[];
  more: boolean;
}
interface RollView {
  id: number;
  faces: number[];
  total: number;
  sure: boolean;
  source: "bluetooth" | "camera" | "digital" | "photo" | "simulated" | "typed";
  dice: Die[];
  picture: string | null;
  fate: "dropped" | "held" | "offered" | "shown" | "taken" | "unsure" | "undone";
  waiting: boolean;
  reason: string | null;
  corrected: boolean;
  who: string;
  player: string;
  at: number;
  lines: string[];
  undoes: LaterSteps;
}
interface RosterView {
  names: string[];
  last_group: string[];
}
interface RowArea {
  kind: "row";
  title: string;
  pieces: Piece[];
  empty?: string;
  seat?: string;
  secret?: boolean;
}
interface SampleSummary {
  count: number;
  labelled: number;
  most: number;
}
interface ScoreRow {
  label: string;
  cells: Cell[];
  note?: string;
  computed?: boolean;
  warning?: string;
  one_player?: boolean;
}
interface ScoreSheetArea {
  kind: "scoresheet";
  title: string;
  columns: (string | null)[];
  rows: ScoreRow[];
  seat?: string;
  secret?: boolean;
  by_player?: boolean;
  leaders?: string[];
}
interface Seat {
  id: string;
  label: string;
  colour?: string;
}
interface SecretLine {
  position: number;
  seat: string;
  text: string;
}
interface SheetArea {
  kind: "sheet";
  title: string;
  columns: string[];
  rows: Mark[][];
  seat?: string;
  secret?: boolean;
}
interface ShownCard {
  number: number;
  state: "known" | "learnt" | "new" | "read" | "unsure";
  text: string;
  choices: CardChoice[];
  decks: OpenDeck[];
}
interface SmartDiceDevice {
  state: "failed" | "ok" | "starting";
  message: string;
  simulated: boolean;
  searching: boolean;
  dice: SmartDieView[];
  found: SmartDieView[];
}
interface SmartDieView {
  id: string;
  name: string;
  kind: string;
  owner: string;
  link: "away" | "connected" | "listening";
  battery: number | null;
  charging: boolean;
  glow: "best" | "picked" | "wanted" | "worst" | null;
}
interface Spread {
  dice: string;
  rolls: number;
  lowest: number;
  highest: number;
  width: number;
  counts: number[];
  expected: number[];
  mean: number;
  expected_mean: number;
}
interface Standing {
  name: string;
  score: number | null;
  rank: number;
  seat: string | null;
  won: boolean;
}
interface StoryArea {
  kind: "story";
  title: string;
  text: string;
  icon?: string;
  marks?: Mark[];
  tone?: Tone;
  seat?: string;
  secret?: boolean;
  reference?: boolean;
  age?: number;
  face?: string;
}
interface StripRow {
  id: string;
  label: string;
  boxes: string[];
  states: ("empty" | "open" | "passed" | "thrown" | "ticked")[];
  colour?: string;
  locks?: boolean;
  points?: number;
}
interface StripsArea {
  kind: "strips";
  title: string;
  player: string;
  strips: StripRow[];
  points?: number;
  seat?: string;
  secret?: boolean;
}
interface Summary {
  minutes: number;
  record: string | null;
  scores: ChartLine[];
}
interface TakeBack {
  label: string;
  roll: number | null;
  move: number;
}
interface Tap {
  action: string;
  args: Record<string, any>;
}
interface TaughtDie {
  name: string;
  numbered: boolean;
  faces: TaughtFace[];
}
interface TaughtFace {
  symbol: string;
  pictures: TaughtShot[];
}
interface TaughtList {
  dice: TaughtDie[];
  lookalike?: Lookalike;
}
interface TaughtShot {
  id: string;
  learnt: boolean;
}
interface TextField {
  kind: "text";
  name: string;
  label: string;
  default?: string | null;
  limit?: number;
  photo?: boolean;
  when?: Record<string, Value[]> | null;
  text?: boolean;
  example?: string | null;
  cards?: boolean;
  person?: boolean;
}
interface TokenCount {
  number: number;
  counts: Record<string, number>;
  tracks: Record<string, string[]>;
  sure: boolean;
  doubt: string | null;
  marks: TokenMark[];
}
interface TokenKindView {
  id: number;
  track: string;
  colour: string;
  pictured: boolean;
}
interface TokenMark {
  kind: string | null;
  box: number[];
  doubt: string | null;
}
interface TokenSetup {
  knows_empty: boolean;
  kinds: TokenKindView[];
}
interface TokenView {
  id: string;
  label: string;
  at: string;
  icon: string | null;
  places: Choice[];
}
interface TrackView {
  id: string;
  label: string;
  value: number;
  min: number | null;
  max: number | null;
  warn_at: number | null;
  icon: string | null;
  colour: string | null;
  seat: string | null;
  quiet: boolean;
  secret: boolean;
  name: string;
  step: number;
  kind: "counter" | "mark" | "marker";
  partner: string | null;
  partner_is: "income" | "most" | null;
  against: string | null;
  takes: string | null;
  main: boolean;
  keeper: string | null;
  low: boolean;
  change: number;
  brink: Brink | null;
}
interface TrayDevice {
  state: "empty" | "hand" | "moving" | "read" | "unsure";
  simulated: boolean;
}
interface View {
  game: string;
  name: string;
  accent: string;
  icon: string | null;
  big: boolean;
  uses_dice: boolean;
  status: "lost" | "over" | "playing" | "setup" | "won";
  result: Result | null;
  sealed_for: string[] | null;
  score_label: string;
  round: number;
  phase: string;
  turn: string | null;
  dealer: string | null;
  seats: Seat[];
  units: Seat[];
  master: Seat | null;
  fight: Fight | null;
  named_seats: boolean;
  prompt: Prompt;
  asking: boolean;
  cancel: string | null;
  actions: Action[];
  awaiting_dice: number;
  takes_dice: number;
  wanted: DiceRequest | null;
  die_kinds: DieKind[];
  pool: Pool | null;
  keeps: number[][] | null;
  out: string[];
  secrets: boolean;
  tracks: TrackView[];
  piles: PileView[];
  decks: Record<string, Choice[]>;
  tokens: TokenView[];
  areas: Area[];
  hints: Hint[];
  changed_dice: number[];
  dropped_dice: Die[];
  play: number;
  version: number;
  title: string;
  sample_box: boolean;
  has_box: boolean;
  icons: string;
  open_table: boolean;
  takes_card: boolean;
  achievements: Achievement[];
  step: number;
  log: LogEntryView[];
  undo: string | null;
  redo: string | null;
  take_back: TakeBack | null;
  reversal: Reversal | null;
  last_roll: RollView | null;
  waiting_roll: RollView | null;
  open_rolls: number;
  unused_rolls: RollView[];
  expected_dice: number;
  bg_stats: string | null;
  rolls: RecentRoll[];
  clock: Clock | null;
  notices: Notice[];
  devices: Devices;
  seat: string | null;
  seat_chosen: boolean;
  held: string[];
}
interface ViewerList {
  viewers: ListedViewer[];
}
