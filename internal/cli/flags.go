package cli

import (
	"time"

	"github.com/ticklab/ticklab/internal/text"
)

// The limits of the flags that several commands have.
const (
	maxVariants = 500
	maxParallel = 64
)

// firstOr returns a command's one optional argument, or else its default.
func firstOr(args []string, otherwise string) string {
	if len(args) == 0 {
		return otherwise
	}
	return args[0]
}

func checkRange(flag string, value, least, most int) error {
	if value < least || value > most {
		return msgFlagRange.Err(flag, least, most, value)
	}
	return nil
}

func checkTimeout(timeout time.Duration) error {
	if timeout <= 0 {
		return msgFlagTimeout.Err()
	}
	return nil
}

var (
	msgFlagRange = text.Message{EN: "%s must be from %d to %d, not %d", TR: "%s %d ile %d arasında olmalı; verilen: %d"}

	msgFlagTimeout = text.Message{
		EN: "--timeout must be above zero, such as 90s or 5m",
		TR: "--timeout sıfırdan büyük olmalı, örneğin 90s ya da 5m",
	}
)
