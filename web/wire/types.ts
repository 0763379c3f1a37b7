// Generated from the Python definitions by `python -m scripts.wire_types`. Don't edit it.

export interface Approve {
  type: "approve";
  ask: string;
  approved?: boolean;
}

export interface Approved {
  type: "approved";
  member: string;
  player: string;
  name: string;
  face: string;
  beside: boolean;
}

export interface Ask {
  type: "ask";
  member: string | null;
  beside?: boolean;
}

export interface AskStandings {
  type: "standings";
  member?: string | null;
}

export interface Away {
  type: "away";
  away: boolean;
}

export interface Best {
  value: number;
  game: string;
}

export interface Bests {
  fastest_win_ms: Best | null;
  reaction_ms: Best | null;
  plays_per_minute: Best | null;
  longest_run: Best | null;
  level_beaten: Best | null;
}

export interface Bring {
  type: "bring";
  player: string;
  name: string;
  face?: string;
}

export interface Brought {
  id: string;
  added: boolean;
}

export type CardsLeft = [
  frame: number,
  at_ms: number,
  cards: number[],
];

export interface Challenge {
  id: string;
  rules: Rules;
  level: number;
  attempts: ChallengeAttempt[];
  auto: boolean;
}

export interface ChallengeAttempt {
  game: string;
  name: string;
  at: string;
  won: boolean;
  duration_ms: number;
  cards_left: number[];
  by: "cards" | "resign" | "forfeit";
  points: number[] | null;
}

export interface Chance {
  frame: number;
  card: string;
  missed_ms: number;
  lost: boolean;
}

export interface Choice {
  frame: number;
  round: number;
  reason: "bigger_pile" | "cut_run" | "opened_run" | "missed_block" | "played_late";
  cost: number;
  move: string;
  better: string;
  card: string | null;
  better_card: string | null;
  run: string[];
  piles: number[];
}

export interface Claim {
  type: "claim";
}

export type ClientMessage =
  | Join
  | Move
  | Rename
  | Bring
  | Stand
  | Sit
  | Free
  | Leave
  | Away
  | Pause
  | Resume
  | Resign
  | Claim
  | PutAside
  | Handicap
  | Help
  | SetRules
  | Rematch
  | Next
  | SetFormat
  | Finish
  | AskStandings
  | React
  | Keep
  | Remove
  | SetOwner
  | Relink
  | Delete
  | Ask
  | Approve
  | Lesson;

export interface Coaching {
  verdict: Verdict;
  rounds: RoundEnd[];
  choices: Choice[][];
}

export interface Contender {
  name: string;
  level: number | null;
  bot: boolean;
  help: boolean;
}

export interface Contest {
  scores: Score[];
  games_left: number | null;
  wins_needed: number | null;
  champion: string | null;
  awaited: string[];
}

export interface Daily {
  day: string;
  level: number;
  streak: number;
  tried: boolean;
  table: string | null;
  game: string | null;
  result: DailyResult | null;
  others: DailyResult[];
}

export interface DailyResult {
  name: string;
  level: number;
  won: boolean;
  by: "cards" | "resign" | "forfeit";
  duration_ms: number;
  cards_left: number[];
  pace_ms: number | null;
  leads: number[];
  breaks: number;
}

export interface DealDead {
  type: "deal_dead";
}

export interface DealWon {
  type: "deal_won";
  seat: number;
  points: number;
}

export interface Dealt {
  type: "deal";
  round: number;
  last?: View;
}

export interface Delete {
  type: "delete";
}

export interface Device {
  id: string;
  since: string | null;
  whole: boolean;
  table: string | null;
  own: boolean;
}

export interface Ended {
  winner: number;
  by: "cards" | "resign" | "forfeit";
  cards_left: number[];
  points: number[] | null;
}

export interface Error {
  type: "error";
  error: string;
  code: "bad_request" | "bad_option" | "bad_message" | "bad_move" | "bad_name" | "bad_key" | "not_found" | "no_such_table" | "no_such_code" | "no_such_game" | "no_such_challenge" | "no_such_device" | "no_record" | "record_too_large" | "record_too_deep" | "record_cut_short" | "record_not_json" | "record_not_a_record" | "record_newer_version" | "record_illegal_move" | "not_joined" | "not_your_seat" | "no_such_member" | "not_allowed" | "not_now" | "not_today" | "replaced" | "removed" | "declined" | "table_closed" | "forbidden" | "too_large" | "too_fast" | "too_many_tables" | "too_many_sockets" | "too_many_spectators" | "too_many_members" | "too_many_kept" | "too_many_asks" | "too_many_guesses" | "too_much_stored" | "server_full" | "no_network" | "no_cloudflared" | "no_storage" | "server_error";
}

export type ErrorCode =
  | "bad_request"
  | "bad_option"
  | "bad_message"
  | "bad_move"
  | "bad_name"
  | "bad_key"
  | "not_found"
  | "no_such_table"
  | "no_such_code"
  | "no_such_game"
  | "no_such_challenge"
  | "no_such_device"
  | "no_record"
  | "record_too_large"
  | "record_too_deep"
  | "record_cut_short"
  | "record_not_json"
  | "record_not_a_record"
  | "record_newer_version"
  | "record_illegal_move"
  | "not_joined"
  | "not_your_seat"
  | "no_such_member"
  | "not_allowed"
  | "not_now"
  | "not_today"
  | "replaced"
  | "removed"
  | "declined"
  | "table_closed"
  | "forbidden"
  | "too_large"
  | "too_fast"
  | "too_many_tables"
  | "too_many_sockets"
  | "too_many_spectators"
  | "too_many_members"
  | "too_many_kept"
  | "too_many_asks"
  | "too_many_guesses"
  | "too_much_stored"
  | "server_full"
  | "no_network"
  | "no_cloudflared"
  | "no_storage"
  | "server_error";

export interface EventsMoved {
  type: "move";
  seat: number;
  move: string;
  card?: string;
}

export interface Finish {
  type: "finish";
}

export interface Flipped {
  type: "flip";
  cards: (string | null)[];
}

export type Frame = [
  at_ms: number,
  events: (GameEvent | { type: "beaten" | "resign" | "forfeit"; seat: number })[],
  cards: string,
  phase: "ready" | "play" | "slap" | "over",
  round: number,
  called: boolean[],
  lone_pile: number | null,
  chooser: number | null,
  score: number[],
  winner: number | null,
];

export interface Free {
  type: "free";
  seat: number;
}

export interface Gains {
  seat: number;
  bests: NewBest[];
  tick: number | null;
  beaten: number[];
}

export type GameEvent =
  | EventsMoved
  | Flipped
  | RoundEnded
  | Took
  | DealWon
  | DealDead
  | Dealt
  | GameOver;

export interface GameNote {
  version: number;
  seat: number;
  known_deal?: boolean | null;
  ended_ms?: number | null;
  rated?: boolean | null;
  level?: number | null;
  against?: [number, number] | null;
  rival?: RivalNote | null;
  day?: string | null;
  bot_seed?: number | null;
  bot_version?: number | null;
}

export interface GameOver {
  type: "game_over";
  winner: number;
}

export interface Handicap {
  type: "handicap";
  seat: number;
  head_start?: number | null;
  gap_ms?: number | null;
}

export interface Help {
  type: "help";
  seat: number;
  on: boolean;
}

export interface History {
  games: PastGame[];
  next: string | null;
}

export interface HttpError {
  error: string;
  code: "bad_request" | "bad_option" | "bad_message" | "bad_move" | "bad_name" | "bad_key" | "not_found" | "no_such_table" | "no_such_code" | "no_such_game" | "no_such_challenge" | "no_such_device" | "no_record" | "record_too_large" | "record_too_deep" | "record_cut_short" | "record_not_json" | "record_not_a_record" | "record_newer_version" | "record_illegal_move" | "not_joined" | "not_your_seat" | "no_such_member" | "not_allowed" | "not_now" | "not_today" | "replaced" | "removed" | "declined" | "table_closed" | "forbidden" | "too_large" | "too_fast" | "too_many_tables" | "too_many_sockets" | "too_many_spectators" | "too_many_members" | "too_many_kept" | "too_many_asks" | "too_many_guesses" | "too_much_stored" | "server_full" | "no_network" | "no_cloudflared" | "no_storage" | "server_error";
  place?: string | null;
}

export interface Introduction {
  player: string;
  identity: string;
  since_ms: number;
}

export interface Join {
  type: "join";
  name?: string;
  token?: string | null;
  watch?: boolean;
  player?: string | null;
  bot?: boolean;
  face?: string;
}

export interface Keep {
  type: "keep";
  name: string;
}

export interface Kept {
  name: string;
}

export interface KeptTable {
  id: string;
  name: string;
}

export interface KeptTables {
  tables: KeptTable[];
}

export interface Leave {
  type: "leave";
  member?: string | null;
}

export interface Lesson {
  type: "lesson";
  name: string;
}

export interface Member {
  id: string;
  name: string;
  face: string;
  present: boolean;
  wins: number;
  games: number;
  guest: boolean;
  wins_tonight: number;
}

export interface Move {
  type: "move";
  id: number;
  seat: number;
  move: string;
  card?: string | null;
}

export interface Moved {
  type: "moved";
  id: string;
  url: string;
}

export interface Naming {
  name: string | null;
  face: string | null;
}

export interface NewBest {
  name: string;
  value: number;
  before: number;
}

export interface NewTable {
  opponent?: "computer" | "friend" | "here";
  rules?: Partial<Rules>;
  level?: number | null;
  auto?: boolean;
  first_to?: 2 | 3 | 5 | null;
  tutorial?: boolean;
  challenge?: string | null;
  daily?: string | null;
}

export interface Next {
  type: "next";
  wanted?: boolean;
  member?: string | null;
}

export interface NextRules {
  rules: Rules;
  auto: boolean;
}

export interface Offer {
  head_start: number[];
  gap_ms: number[];
}

export interface OpenAsk {
  id: string;
  member: string;
  own: boolean;
  answerable: boolean;
}

export interface OpenedFile {
  owner: Owner;
  levels: Record<string, number | null>;
}

export interface Owner {
  name: string;
  face: string;
  games: number;
  identities: string[];
  days: string[];
  strengths: Record<string, Strength>;
}

export interface Paired {
  type: "paired";
  id: string;
  url: string;
  token: string;
}

export interface Pass {
  url: string;
  qr: QrCode;
}

export interface PastGame {
  id: string;
  at: string;
  game: "spit" | "speed";
  opponent: Contender;
  won: boolean;
  by: "cards" | "resign" | "forfeit";
  duration_ms: number;
  known_deal: boolean;
  cards_left: number[];
  points: number[] | null;
  rules: Rules;
  auto: boolean;
  handicap: boolean;
  help: boolean;
}

export interface Pause {
  type: "pause";
}

export interface Player {
  name: string;
  level: number | null;
  present: boolean;
  wins: number;
  head_start: number;
  gap_ms: number;
  rematch: "same" | "even" | null;
  bot: boolean;
  matches_you: boolean;
  member: string | null;
  successor: string | null;
  awaited: boolean;
  help: boolean;
}

export interface PlayerReview {
  plays: number;
  plays_per_minute: number;
  reaction_ms: number | null;
  longest_run: Run | null;
  races_won: number;
  slaps_won: number;
  missed: Chance[];
  margin: number | null;
}

export interface Profile {
  name: string;
  spit: Standing;
  speed: Standing;
  rivals: Rival[];
  weeks: Week[];
  known: boolean;
  limited: boolean;
  devices: Device[];
  face: string;
}

export interface Pulse {
  type: "pulse";
  rtt_ms: number[];
  lines: ("good" | "slow" | "unsteady")[];
}

export interface PutAside {
  type: "put_aside";
}

export interface QrCode {
  size: number;
  path: string;
}

export interface Rating {
  game: string;
  at: string;
  level: number;
}

export interface RatingChange {
  before: number | null;
  after: number;
}

export interface React {
  type: "react";
  reaction: "wave" | "applause" | "gasp" | "laugh" | "heart" | "cheer";
  member?: string | null;
}

export interface Reaction {
  type: "reaction";
  member: string;
  reaction: "wave" | "applause" | "gasp" | "laugh" | "heart" | "cheer";
}

export interface RecentGame {
  id: string | null;
  at: string;
  game: "spit" | "speed";
  winner: string;
  loser: string;
  by: "cards" | "resign" | "forfeit";
  handicap: boolean;
  cards_left: number[];
  points: number[] | null;
  house_rules: Record<string, unknown>;
  auto: boolean;
}

export interface Refused {
  type: "refused";
  id: number;
  reason: string;
}

export interface Relink {
  type: "relink";
}

export interface Rematch {
  type: "rematch";
  even?: boolean;
}

export interface RememberedPlayer {
  key: string;
  name: string;
  face: string;
}

export interface RememberedPlayers {
  players: RememberedPlayer[];
}

export interface Remove {
  type: "remove";
  member: string;
}

export interface Rename {
  type: "rename";
  seat: number;
  name: string;
  player?: string | null;
  face?: string;
}

export interface Replay {
  id: string | null;
  started: string | null;
  players: Contender[];
  rules: Rules;
  result: Ended;
  frames: Frame[];
  review: Review;
  coaching: Coaching;
  challenge: string | null;
  auto: boolean;
  handicap: boolean;
}

export interface Resign {
  type: "resign";
  seat: number;
}

export interface Result {
  winner: number;
  by: "cards" | "resign" | "forfeit";
  game: string | null;
  saved: boolean;
  challenge: string | null;
  ratings: [RatingChange | null, RatingChange | null];
  broken_off: boolean;
  duration_ms: number | null;
  step: number;
  help: boolean[];
}

export interface Resume {
  type: "resume";
}

export interface Review {
  duration_ms: number;
  moves: number;
  rounds: number[];
  cards_left: CardsLeft[];
  players: PlayerReview[];
}

export interface Rival {
  name: string;
  computer: boolean;
  wins: number;
  losses: number;
}

export interface RivalNote {
  name: string;
  fingerprints: string[];
}

export interface RoundEnd {
  frame: number;
  slapper: number | null;
  raced: boolean;
  took: number[];
  cards: number[];
}

export interface RoundEnded {
  type: "round_end";
  stuck: boolean;
  ahead: number | null;
}

export interface Rules {
  game: "spit" | "speed";
  piles: number;
  slap: boolean;
  alternate_colours: boolean;
  side_cards: number;
  target: number;
  wrap: boolean;
  play_equal: boolean;
  stack_equal: boolean;
  one_pile_finish: boolean;
  head_start: number;
  jokers: boolean;
  ranks: number;
}

export interface Run {
  frame: number;
  plays: number;
}

export interface Score {
  member: string;
  wins: number;
  games: number;
  dropped_out: boolean;
}

export interface Seek {
  type: "seek";
  game: "spit" | "speed";
  player?: string | null;
}

export type ServerMessage =
  | Welcome
  | State
  | Refused
  | Error
  | Pulse
  | Table
  | Standings
  | Reaction
  | Approved
  | Moved
  | Waiting
  | Paired;

export interface SetFormat {
  type: "format";
  format: "winner_stays" | "round_robin" | "first_to";
  wins?: 2 | 3 | 5;
}

export interface SetOwner {
  type: "owner";
  member: string;
}

export interface SetRules {
  type: "rules";
  rules: Partial<Rules>;
  auto?: boolean;
}

export interface Sit {
  type: "sit";
  seat?: number | null;
  member?: string | null;
}

export interface SpeedSeat {
  hand: (string | null)[];
  stock: string[];
}

export interface SpeedView {
  rules: Rules;
  phase: "ready" | "play" | "slap" | "over";
  round: number;
  centre: string[][];
  called: boolean[];
  score: number[];
  winner: number | null;
  lone_pile: null;
  chooser: null;
  sides: string[][];
  seats: SpeedSeat[];
}

export interface SpitPile {
  down: string[];
  up: string[];
}

export interface SpitSeat {
  piles: SpitPile[];
  spit: string[];
}

export interface SpitView {
  rules: Rules;
  phase: "ready" | "play" | "slap" | "over";
  round: number;
  centre: string[][];
  called: boolean[];
  score: number[];
  winner: number | null;
  lone_pile: number | null;
  chooser: number | null;
  seats: SpitSeat[];
}

export interface Stall {
  seat: number;
  forfeit_in_ms: number;
}

export interface Stand {
  type: "stand";
}

export interface Standing {
  games: number;
  wins: number;
  rating: number | null;
  ratings: Rating[];
  bests: Bests;
  beaten: number[];
  junior_rating: number | null;
}

export interface Standings {
  type: "standings";
  tonight: Tally[];
  all_time: Tally[];
  recent: RecentGame[];
  totals_tonight: Total[];
  totals: Total[];
  tallies_of: string | null;
}

export interface State {
  type: "state";
  seq: number;
  ack: number | null;
  view: View;
  legal: string[][];
  events: GameEvent[];
  countdown_ms: number | null;
}

export interface Strength {
  level: number;
  pace: number;
  edge: number;
  games: number;
  slap?: number | null;
  slaps?: number;
}

export interface Switches {
  lan: boolean | null;
  tunnel: "off" | "starting" | "on" | "reconnecting" | "idle" | "failed";
  tunnel_trouble: string | null;
  install_command: string | null;
  install_url: string;
}

export interface Table {
  type: "table";
  url: string;
  code: string | null;
  opponent: "computer" | "friend" | "here" | "stranger";
  auto: boolean;
  tutorial: boolean;
  game: number;
  started: boolean;
  players: (Player | null)[];
  spectators: number;
  paused_by: number | null;
  claim_in_ms: number | null;
  result: Result | null;
  offer: Offer | null;
  challenge: string | null;
  lesson: string | null;
  daily: string | null;
  breaks: number;
  stall: Stall | null;
  phase: "setup" | "playing" | "saving" | "finished" | "called_off";
  allows: ("rules" | "handicap" | "pause" | "seats" | "turns" | "rematch")[];
  members: Member[];
  yours: string[];
  left: (string | null)[];
  next_rules: NextRules | null;
  last_handicap: Offer | null;
  format: "winner_stays" | "round_robin" | "first_to";
  queue: string[];
  on_deck: string[];
  up_next: Turn[];
  contest: Contest | null;
  kept: Kept | null;
  asks: OpenAsk[];
  owner: string | null;
  authority: "none" | "owner" | "host";
  may_put_aside: boolean;
  gains: Gains[];
  next_level: number | null;
}

export interface TableLink {
  id: string;
  url: string;
}

export interface Tally {
  game: "spit" | "speed";
  winner: string;
  loser: string;
  wins: number;
  with_handicap: number;
}

export interface Took {
  type: "take";
  piles: (number | null)[];
  counts: number[];
}

export interface Total {
  game: "spit" | "speed";
  member: string;
  wins: number;
  games: number;
  with_handicap: number;
}

export interface Turn {
  member: string;
  ready: boolean;
}

export interface Verdict {
  cause: "pace" | "slaps" | "choices" | "cards" | "head_start" | "conceded";
  pace_ms: (number | null)[];
  slapped: number[];
  worse_moves: number[];
}

export type View =
  | SpitView
  | SpeedView;

export interface Waiting {
  type: "waiting";
}

export interface Ways {
  url: string;
  tunnel_url: string | null;
  lan_url: string | null;
  lan_named_url: string | null;
  switches: Switches | null;
}

export interface Week {
  monday: string;
  reaction_ms: number;
  games: number;
}

export interface Welcome {
  type: "welcome";
  seats: number[];
  token: string | null;
}
