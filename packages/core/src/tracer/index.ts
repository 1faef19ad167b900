export { basicVerbs } from "../verbs/basic";
