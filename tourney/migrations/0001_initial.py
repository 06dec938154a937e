from decimal import Decimal

import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tourney.models.chance
import tourney.models.mail


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Army",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("units", models.TextField(max_length=10000, verbose_name="army list")),
                (
                    "points",
                    models.PositiveIntegerField(
                        validators=[django.core.validators.MaxValueValidator(1000000)]
                    ),
                ),
                ("is_staff_entry", models.BooleanField(default=False)),
                ("submitted_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name_plural": "armies",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="CacheEntry",
            fields=[
                ("cache_key", models.CharField(max_length=255, primary_key=True, serialize=False)),
                ("value", models.TextField()),
                ("expires", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True, max_length=5000)),
                ("game", models.CharField(help_text="The id of the preset.", max_length=20)),
                (
                    "is_listed",
                    models.BooleanField(default=True, verbose_name="list on the home page"),
                ),
                ("starts_at", models.DateTimeField(verbose_name="start time")),
                ("time_zone", models.CharField(max_length=64)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "total_rounds",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(200)],
                        verbose_name="rounds",
                    ),
                ),
                (
                    "round_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="round length",
                    ),
                ),
                (
                    "player_cap",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                    ),
                ),
                (
                    "army_limit",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="army points limit",
                    ),
                ),
                ("army_deadline", models.DateTimeField(blank=True, null=True)),
                (
                    "next_round_at",
                    models.DateTimeField(
                        blank=True, null=True, verbose_name="start of the next round"
                    ),
                ),
                (
                    "uses_drafts",
                    models.BooleanField(
                        default=False, verbose_name="check each round as a draft first"
                    ),
                ),
                (
                    "players_report",
                    models.BooleanField(
                        default=True, verbose_name="let players report their results"
                    ),
                ),
                (
                    "first_table",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5000),
                        ],
                    ),
                ),
                (
                    "half_bye_limit",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="half-point byes for each player"
                    ),
                ),
                (
                    "half_bye_last_round",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="last round for a half-point bye"
                    ),
                ),
                ("system", models.CharField(max_length=20, verbose_name="pairing system")),
                ("system_options", models.JSONField(default=dict)),
                (
                    "top_side",
                    models.CharField(default=tourney.models.chance.drawn_side, max_length=6),
                ),
                (
                    "is_accelerated",
                    models.BooleanField(default=False, verbose_name="Baku acceleration"),
                ),
                (
                    "last_accelerated",
                    models.PositiveIntegerField(
                        help_text="The entry that closes group A, fixed when round 1 is paired.",
                        null=True,
                    ),
                ),
                (
                    "imported_rules",
                    models.JSONField(
                        default=dict,
                        help_text="A file's virtual points, forbidden pairs and point adjustments.",
                    ),
                ),
                (
                    "report_details",
                    models.JSONField(
                        default=dict,
                        help_text="What only a rating report needs, such as the city and the arbiter.",
                    ),
                ),
                (
                    "bar_follows_field",
                    models.BooleanField(default=True, verbose_name="use the suggested bar"),
                ),
                ("bands", models.JSONField(default=list, verbose_name="prize bands")),
                (
                    "scorer",
                    models.CharField(
                        blank=True, help_text="Empty for the system's own.", max_length=20
                    ),
                ),
                ("point_values", models.JSONField(verbose_name="points")),
                ("scoring_options", models.JSONField(default=dict)),
                ("tiebreaks", models.JSONField(default=list, verbose_name="tie-breaks")),
                ("lots_seed", models.PositiveIntegerField(default=tourney.models.chance.new_seed)),
                (
                    "snapshot_due",
                    models.CharField(blank=True, help_text="Its label, if one is.", max_length=150),
                ),
                (
                    "last_entry",
                    models.PositiveIntegerField(default=0, help_text="So that no entry is reused."),
                ),
                (
                    "round_stamp",
                    models.CharField(default=tourney.models.chance.new_stamp, max_length=12),
                ),
                (
                    "list_stamp",
                    models.CharField(default=tourney.models.chance.new_stamp, max_length=12),
                ),
            ],
            options={
                "ordering": ["-starts_at"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("published", "Published"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="published",
                        max_length=10,
                    ),
                ),
                ("is_bracket", models.BooleanField(default=False)),
                (
                    "title",
                    models.CharField(
                        blank=True, help_text="Such as “Semi-finals”.", max_length=100
                    ),
                ),
                ("cancelled_at", models.DateTimeField(null=True)),
                (
                    "completed_at",
                    models.DateTimeField(help_text="When the last result came in.", null=True),
                ),
                ("bye_outcome", models.CharField(default="allocated_bye", max_length=16)),
                ("bye_reasons", models.JSONField(default=list)),
                (
                    "ends_at",
                    models.DateTimeField(help_text="Empty for a round without a clock.", null=True),
                ),
                ("paused_at", models.DateTimeField(null=True)),
                ("needs_warning", models.BooleanField(default=False)),
                ("warned_at", models.DateTimeField(null=True)),
                ("called_at", models.DateTimeField(null=True)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Organiser",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(max_length=1000, verbose_name="announcement")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="tourney.event",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=tourney.models.chance.new_token, max_length=32, unique=True
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "invited_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Map",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="maps",
                        to="tourney.event",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entry",
                    models.PositiveIntegerField(
                        help_text="The id within the event. It never changes."
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(help_text="The pairing number; 0 on the waitlist."),
                ),
                ("name", models.CharField(max_length=80)),
                ("plain_name", models.TextField(help_text="The name without case or accents.")),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                ("token", models.CharField(default=tourney.models.chance.new_token, max_length=32)),
                ("code", models.CharField(default=tourney.models.chance.new_code, max_length=10)),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("is_waiting", models.BooleanField(default=False)),
                ("is_disqualified", models.BooleanField(default=False)),
                ("is_checked_in", models.BooleanField(default=False)),
                (
                    "cut_answer",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "Not confirmed"),
                            ("confirmed", "Confirmed"),
                            ("replaced", "Absent, and replaced"),
                            ("left_out", "Absent, not replaced"),
                        ],
                        max_length=10,
                    ),
                ),
                ("first_round", models.PositiveSmallIntegerField(default=1)),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "army_lock",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "As the deadline says"),
                            ("locked", "Locked"),
                            ("unlocked", "Unlocked"),
                        ],
                        max_length=8,
                    ),
                ),
                ("club", models.CharField(blank=True, max_length=80)),
                (
                    "fixed_table",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                (
                    "avoids_stream",
                    models.BooleanField(default=False, verbose_name="never on a streamed table"),
                ),
                ("categories", models.CharField(blank=True, max_length=200)),
                (
                    "rating",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-9999),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                    ),
                ),
                ("surname", models.CharField(blank=True, max_length=80)),
                ("title", models.CharField(blank=True, max_length=3)),
                ("federation", models.CharField(blank=True, max_length=3)),
                (
                    "member_id",
                    models.CharField(blank=True, max_length=20, verbose_name="member id"),
                ),
                ("sex", models.CharField(blank=True, max_length=1)),
                ("born", models.CharField(blank=True, max_length=10, verbose_name="date of birth")),
                (
                    "go_rank",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^([1-9][0-9]?k|([1-9]|1[0-9])d|[1-9]p)$"
                            )
                        ],
                        verbose_name="rank",
                    ),
                ),
                ("pin", models.CharField(blank=True, max_length=20, verbose_name="EGD pin")),
                (
                    "bye_volunteer",
                    models.BooleanField(default=False, verbose_name="volunteers for the bye"),
                ),
                ("start_score", models.SmallIntegerField(null=True)),
                ("stamp", models.CharField(default=tourney.models.chance.new_stamp, max_length=12)),
                (
                    "army",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tourney.army",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="tourney.event",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Penalty",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("warning", "Warning"),
                            ("points", "Loss of points"),
                            ("game_loss", "Game loss"),
                            ("disqualification", "Disqualification"),
                        ],
                        default="warning",
                        max_length=16,
                        verbose_name="penalty",
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField()),
                ("points", models.DecimalField(decimal_places=2, default=Decimal(0), max_digits=4)),
                ("reason", models.CharField(max_length=200)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="penalties",
                        to="tourney.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "penalties",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="KeepApart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("club", models.CharField(blank=True, max_length=80)),
                ("is_hard", models.BooleanField(default=False)),
                (
                    "first_round",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="from round",
                    ),
                ),
                (
                    "last_round",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="to round",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keep_aparts",
                        to="tourney.event",
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tourney.player",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tourney.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("result", models.CharField(default="pending", max_length=20)),
                ("first_score", models.PositiveIntegerField(null=True)),
                ("second_score", models.PositiveIntegerField(null=True)),
                ("drawn_games", models.PositiveSmallIntegerField(default=0)),
                ("went_to_time", models.BooleanField(default=False)),
                ("is_provisional", models.BooleanField(default=False)),
                ("table", models.PositiveSmallIntegerField()),
                ("is_streamed", models.BooleanField(default=False)),
                (
                    "reasons",
                    models.JSONField(default=dict, help_text="Notes under first, second and map."),
                ),
                (
                    "match",
                    models.CharField(
                        blank=True, help_text="Its key in the bracket.", max_length=20
                    ),
                ),
                ("is_pinned", models.BooleanField(default=False)),
                ("handicap", models.PositiveSmallIntegerField(default=0)),
                ("komi", models.FloatField(null=True)),
                ("is_rated", models.BooleanField(default=True)),
                ("extra_minutes", models.PositiveSmallIntegerField(default=0)),
                (
                    "map",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="games",
                        to="tourney.map",
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tourney.player",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tourney.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="BookedBye",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField()),
                ("outcome", models.CharField(max_length=16)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="booked_byes",
                        to="tourney.player",
                    ),
                ),
            ],
            options={
                "ordering": ["round_number", "pk"],
            },
        ),
        migrations.AddField(
            model_name="army",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="army_versions",
                to="tourney.player",
            ),
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("result", models.CharField(default="pending", max_length=20)),
                ("first_score", models.PositiveIntegerField(null=True)),
                ("second_score", models.PositiveIntegerField(null=True)),
                ("drawn_games", models.PositiveSmallIntegerField(default=0)),
                ("went_to_time", models.BooleanField(default=False)),
                ("is_provisional", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="tourney.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tourney.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="RoundInput",
            fields=[
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="input",
                        serialize=False,
                        to="tourney.round",
                    ),
                ),
                ("system", models.CharField(max_length=20)),
                ("system_options", models.JSONField()),
                ("seed", models.PositiveIntegerField()),
                ("state", models.BinaryField()),
                ("seating_needs", models.JSONField(default=dict)),
                (
                    "basis",
                    models.CharField(
                        help_text="A digest that tells if a draft is stale.", max_length=64
                    ),
                ),
                (
                    "is_relaxed",
                    models.BooleanField(
                        default=False, help_text="Paired for the fewest rematches."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="bye",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="tourney.player",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="tourney.event",
            ),
        ),
        migrations.CreateModel(
            name="Mail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("link", "Private link"),
                            ("matchup", "Matchup"),
                            ("change", "Changed matchup"),
                            ("correction", "Corrected result"),
                            ("admitted", "Off the waitlist"),
                            ("army_reminder", "Army reminder"),
                            ("qualified", "In the cut"),
                            ("announcement", "Announcement"),
                            ("cancellation", "Round cancelled"),
                            ("time_called", "Time called"),
                        ],
                        max_length=16,
                    ),
                ),
                ("address", models.EmailField(db_index=True, max_length=254)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("sending", "Sending"),
                            ("sent", "Sent"),
                            ("failed", "Failed"),
                            ("dropped", "Dropped as out of date"),
                            ("no_server", "Not sent: no mail server"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="The next attempt or, while sending, the end of the claim.",
                    ),
                ),
                ("expires_at", models.DateTimeField(default=tourney.models.mail.default_expiry)),
                ("sent_at", models.DateTimeField(null=True)),
                (
                    "announcement",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tourney.announcement",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mails",
                        to="tourney.event",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mails",
                        to="tourney.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mails",
                        to="tourney.round",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="game",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="tourney.round",
            ),
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(max_length=150)),
                ("taken_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("data", models.BinaryField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshots",
                        to="tourney.event",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Staff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "Owner"),
                            ("organiser", "Organiser"),
                            ("judge", "Judge"),
                        ],
                        default="organiser",
                        max_length=10,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="staff",
                        to="tourney.event",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "staff",
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="event",
            name="organisers",
            field=models.ManyToManyField(
                related_name="events", through="tourney.Staff", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("is_active", models.BooleanField(default=True)),
                ("is_streaming", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="tourney.event",
                    ),
                ),
                (
                    "map",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="tourney.map",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Cut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("top", models.PositiveSmallIntegerField(null=True)),
                ("most_losses", models.PositiveSmallIntegerField(null=True)),
                ("is_double", models.BooleanField(default=False)),
                ("has_third_place", models.BooleanField(default=False)),
                ("has_reset", models.BooleanField(default=False)),
                (
                    "seeds",
                    models.JSONField(
                        default=list,
                        help_text="Entries. Empty until play starts, so that they follow the table.",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cuts",
                        to="tourney.event",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("event",), name="one_cut_per_event")
                ],
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "organiser",
                    models.CharField(blank=True, help_text="Who did it, by name.", max_length=150),
                ),
                (
                    "player",
                    models.PositiveIntegerField(help_text="Or the entry of who did it.", null=True),
                ),
                ("happening", models.CharField(max_length=30)),
                ("about", models.JSONField(default=list)),
                ("facts", models.JSONField(default=dict)),
                (
                    "subject",
                    models.CharField(blank=True, help_text="Such as “game:12”.", max_length=40),
                ),
                (
                    "undo",
                    models.JSONField(
                        help_text="Kept only on the newest entry of its subject.", null=True
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="tourney.event",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
                "ordering": ["-pk"],
                "indexes": [
                    models.Index(
                        fields=["event", "subject"], name="tourney_log_event_i_48eab4_idx"
                    ),
                    models.Index(fields=["event", "player"], name="tourney_log_event_i_0ebd92_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="MemberList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stamp", models.CharField(default=tourney.models.chance.new_stamp, max_length=12)),
                ("data", models.BinaryField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="member_lists",
                        to="tourney.event",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("event",), name="one_member_list_per_event")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["event", "number"], name="tourney_pla_event_i_dc20a5_idx"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("event", "entry"), name="one_player_per_entry"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("event", "token"), name="one_player_per_token"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("event", "code"), name="one_player_per_code"
            ),
        ),
        migrations.AddConstraint(
            model_name="bookedbye",
            constraint=models.UniqueConstraint(
                fields=("player", "round_number"), name="one_bye_per_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("game", "player"), name="one_report_each"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "cancelled"), _negated=True),
                fields=("event", "number"),
                name="one_round_per_number",
            ),
        ),
        migrations.AddIndex(
            model_name="mail",
            index=models.Index(fields=["status", "due_at"], name="tourney_mai_status_094f3d_idx"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                fields=("round", "table"), name="one_game_per_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("first", models.F("second")), _negated=True),
                name="two_players_per_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "result__in",
                        [
                            "pending",
                            "first_wins",
                            "draw",
                            "second_wins",
                            "first_by_forfeit",
                            "second_by_forfeit",
                            "double_forfeit",
                            "both_lose",
                            "first_half",
                            "second_half",
                            "both_win",
                            "win_and_draw",
                            "draw_and_win",
                        ],
                    )
                ),
                name="known_result",
            ),
        ),
        migrations.AddConstraint(
            model_name="staff",
            constraint=models.UniqueConstraint(fields=("event", "organiser"), name="one_role_each"),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                fields=("event", "number"), name="one_table_per_number"
            ),
        ),
    ]
