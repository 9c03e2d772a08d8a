/** Which of the requests that share a limit can bear a higher one. */
import type { Job } from "../job.js";
import { mayReachOthers } from "./gate.js";
import { isOtherProviders, wishesOf } from "./wishes.js";

/** A higher limit harms no request that moves. */
export function bearsRoom(user: Job): boolean {
  return (
    user.aim?.newId !== undefined ||
    wishesOf(user, "leave-room", "any").length > 0 ||
    user.request.sink.answer === "count"
  );
}

/** Another provider's model can reject a limit that Claude takes. */
export function bearsUngatedRoom(user: Job): boolean {
  return bearsRoom(user) && !mayReachOthers(user);
}

export function bearsRoomForClaude(user: Job): boolean {
  return bearsRoom(user) || isOtherProviders(user);
}
