// The shapes of what the server says about finished games. Types only: no page loads this file.

/** @import { GameEvent, Rules } from "../wire.js" */

/** @typedef {{name: string, level: number | null, bot: boolean}} Contender */

/**
 * @typedef {[atMs: number, events: (GameEvent | {type: "beaten" | "resign" | "forfeit", seat: number})[],
 *   cards: string, phase: "ready" | "play" | "slap" | "over", round: number, called: boolean[],
 *   lonePile: number | null, chooser: number | null, score: number[], winner: number | null]} Frame
 */

/**
 * @typedef {object} PlayerReview
 * @property {number} plays_per_minute
 * @property {number | null} reaction_ms
 * @property {{frame: number, plays: number} | null} longest_run
 * @property {number} races_won
 * @property {number} slaps_won
 * @property {{frame: number, card: string, missed_ms: number, lost: boolean}[]} missed
 */

/**
 * @typedef {object} Replay
 * @property {string | null} id
 * @property {string | null} started
 * @property {Contender[]} players
 * @property {Rules} rules
 * @property {{winner: number, by: string}} result
 * @property {Frame[]} frames
 * @property {{duration_ms: number, cards_left: [frame: number, atMs: number, cards: number[]][],
 *   players: PlayerReview[]}} review
 * @property {string | null} challenge
 */

/**
 * @typedef {object} Standing
 * @property {number} games
 * @property {number} wins
 * @property {number | null} rating
 * @property {{at: string, level: number}[]} ratings
 * @property {Record<string, {value: number, game: string} | null>} bests
 */

/**
 * @typedef {object} Profile
 * @property {string} name
 * @property {Standing} spit
 * @property {Standing} speed
 * @property {{name: string, computer: boolean, wins: number, losses: number}[]} rivals
 * @property {{monday: string, reaction_ms: number}[]} weeks
 */

/**
 * @typedef {object} PastGame
 * @property {string} id
 * @property {string} at
 * @property {"spit" | "speed"} game
 * @property {Contender} opponent
 * @property {boolean} won
 * @property {number} duration_ms
 * @property {boolean} known_deal
 */

/**
 * @typedef {object} Challenge
 * @property {Rules} rules
 * @property {number} level
 * @property {{game: string, name: string, won: boolean, duration_ms: number, cards_left: number[]}[]} attempts
 */

export {};
