#pragma once

// The whole library. docs/api.md is its manual.

#include "nimber/batch.hpp"
#include "nimber/board.hpp"
#include "nimber/bowling.hpp"
#include "nimber/errors.hpp"
#include "nimber/game.hpp"
#include "nimber/graph.hpp"
#include "nimber/io.hpp"
#include "nimber/judge.hpp"
#include "nimber/limits.hpp"
#include "nimber/misere.hpp"
#include "nimber/play.hpp"
#include "nimber/questions.hpp"
#include "nimber/report.hpp"
#include "nimber/rule.hpp"
#include "nimber/search.hpp"
#include "nimber/sequence.hpp"
#include "nimber/solve.hpp"
#include "nimber/survey.hpp"
#include "nimber/types.hpp"
#include "nimber/verify.hpp"
