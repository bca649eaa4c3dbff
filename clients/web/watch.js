// The page at /watch/NUMBER.
import { Link } from "./link.js";

new Link({});
