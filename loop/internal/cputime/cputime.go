// Package cputime tells how much processor time has been used. Each function returns zero if the system won't tell.
package cputime
