#include "command.hpp"
#include "terminal.hpp"

namespace nimber::app {

Command verify_command(Verifier run) {
  const auto run_verify = [run](const Arguments& arguments) {
    const Verification result = run(arguments.only_word("FILE"), arguments.limits());
    print((arguments.json ? to_json(result) : (result.ok ? "OK. " : "FAILED: ") + result.finding) + "\n");
    return result.ok ? answered : difference_found;
  };
  return {"verify",
          "FILE",
          "Recheck a certificate or a checkpoint with independent code",
          {json_flag(), limit_flags()},
          {"nimber period 0.45 --certificate proof && nimber verify proof",
           "nimber solve cram 4x7 --certificate cram.proof && nimber verify cram.proof"},
          run_verify};
}

}  // namespace nimber::app
