-- Every decision ever made: who made it, when, and on which release.
create or replace view termserver_mapsets.decision_log as
select m.name as mapset,
       d.id as decision_id,
       d.source_code,
       d.source_text,
       nullif(d.scope, '') as scope,
       d.verdict as decision,
       d.targets as concept_codes,
       d.target_names as concept_names,
       d.comment,
       d.reviewer,
       d.decided_at,
       d.release,
       d.recorded_by
from termserver_mapsets.mapset m
join termserver_mapsets.decision d on d.mapset_id = m.id;
