// The shapes of what the server sends. Types only: no page loads this file.

/**
 * @typedef {object} Rules
 * @property {"spit" | "speed"} game
 * @property {number} piles
 * @property {boolean} slap
 * @property {boolean} alternate_colours
 * @property {number} side_cards
 * @property {number} target
 * @property {boolean} wrap
 * @property {boolean} play_equal
 * @property {boolean} stack_equal
 * @property {boolean} one_pile_finish
 * @property {number} head_start
 */

/**
 * A seat has `piles` and `spit` in Spit, and `hand` and `stock` in Speed.
 * @typedef {object} SeatCards
 * @property {{down: string[], up: string[]}[]} piles
 * @property {string[]} spit
 * @property {(string | null)[]} hand
 * @property {string[]} stock
 */

/**
 * @typedef {object} View
 * @property {Rules} rules
 * @property {"ready" | "play" | "slap" | "over"} phase
 * @property {number} round
 * @property {string[][]} centre
 * @property {string[][]} sides Speed only.
 * @property {SeatCards[]} seats
 * @property {boolean[]} called
 * @property {number | null} lone_pile
 * @property {number | null} chooser
 * @property {number[]} score
 * @property {number | null} winner
 */

/**
 * @typedef {{type: "move", seat: number, move: string, card?: string}
 *   | {type: "flip", cards: (string | null)[]}
 *   | {type: "round_end", stuck: boolean, ahead: number | null}
 *   | {type: "take", piles: (number | null)[], counts: number[]}
 *   | {type: "deal_won", seat: number, points: number}
 *   | {type: "deal_dead"}
 *   | {type: "deal", round: number}
 *   | {type: "game_over", winner: number}} GameEvent
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number | null} ack
 * @property {View} view
 * @property {string[][]} legal
 * @property {GameEvent[]} events
 * @property {number | null} [countdown_ms]
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number | null} level
 * @property {boolean} present
 * @property {number} wins
 * @property {number} head_start
 * @property {number} gap_ms
 * @property {"same" | "even" | null} rematch
 * @property {boolean} bot
 * @property {boolean} matches_you
 */

/**
 * @typedef {object} Result
 * @property {number} winner
 * @property {"cards" | "resign" | "forfeit"} by
 * @property {string | null} game
 * @property {boolean} saved
 * @property {string | null} challenge
 * @property {({before: number | null, after: number} | null)[]} ratings
 */

/**
 * @typedef {object} Table
 * @property {"table"} type
 * @property {string} url
 * @property {string | null} code
 * @property {"computer" | "friend" | "here" | "stranger"} opponent
 * @property {boolean} auto
 * @property {boolean} tutorial
 * @property {number} game
 * @property {boolean} started
 * @property {(Player | null)[]} players
 * @property {number} spectators
 * @property {number | null} paused_by
 * @property {number | null} claim_in_ms
 * @property {Result | null} result
 * @property {string | null} challenge
 * @property {{seat: number, forfeit_in_ms: number} | null} stall
 * @property {{head_start: number[], gap_ms: number[]} | null} offer
 */

/** @typedef {{type: "pulse", rtt_ms: number[], lines: ("good" | "slow" | "unsteady")[]}} Pulse */

/**
 * @typedef {State | Table | Pulse
 *   | {type: "welcome", seats: number[], token: string | null}
 *   | {type: "waiting"}
 *   | {type: "paired", id: string, token: string}
 *   | {type: "refused", id: number, reason: string}
 *   | {type: "error", error: string, code: string}} ServerMessage
 */

/** @typedef {(message: {type: string, [field: string]: unknown}) => void} Send */

/** @typedef {{url: string, reach: "computer" | "lan" | "public", can_open_lan: boolean}} ServerInfo */

export {};
