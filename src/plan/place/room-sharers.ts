/** Who else shares a place where a limit could be raised: whether they mind, and what they need together. */
import type { ts } from "../../syntax/compiler.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { claudeGate, modelGate, sparingUserOf, type Gate } from "./gate.js";
import { isInRowOfOldModel } from "./limit-uses.js";
import { outsideUseOf } from "./outside-uses.js";
import { isForThinking, type RoomOf } from "./room-need.js";
import { ceilingOf, type Need } from "./room-size.js";
import { bearsRoom, bearsRoomForClaude, bearsUngatedRoom } from "./room-users.js";

export class Sharers {
  constructor(
    private readonly job: Job,
    private readonly roomOf: RoomOf,
    private readonly board: Board,
  ) {}

  isOwn(node: ts.Node): boolean {
    const { job, board } = this;
    if (isInRowOfOldModel(node, job) || outsideUseOf(node, board)) return false;
    return !board.dissenter(node, "room", bearsUngatedRoom);
  }

  /** Where only the other providers that a run-time id can name stand against a higher limit. */
  claudeGateAt(node: ts.Node): Gate | undefined {
    const { board } = this;
    const mixed = sparingUserOf(node, board);
    if (!mixed || board.dissenter(node, "room on Claude", bearsRoomForClaude)) return undefined;
    return claudeGate(mixed, board, node);
  }

  /** A test of the id serves only the model that the code names. */
  gateAt(node: ts.Node): Gate | undefined {
    const needsOnGoal = (user: Job): boolean => {
      const room = this.roomOf(user);
      return room !== undefined && (room.onGoal || room.forText);
    };
    return needsOnGoal(this.job) ? modelGate(this.job, this.board, node, "room", needsOnGoal) : undefined;
  }

  /** What all who want room at `node` need together, so that they ask for one edit. */
  needAt(node: ts.Node): Need & { thinksOnGoal: boolean } {
    return this.board.once(node, "room needed", () => {
      const users = [...this.board.usersOf(node)].filter(bearsRoom);
      const rooms = users.map(this.roomOf);
      return {
        thinks: rooms.some(isForThinking),
        thinksOnGoal: rooms.some((room) => room?.onGoal),
        ceiling: Math.min(...new Set(users.map(ceilingOf))),
      };
    });
  }
}
